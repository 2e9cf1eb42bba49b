#include "cli/trigger_display.h"

#include "cli/terminal.h"

#include <algorithm>

namespace trainyard {
namespace {

// A file's name or a caller's key must not steer the terminal.
std::string printable(const Json& value)
{
    std::string text = plainText(value);
    std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
    return text;
}

std::string triggerState(const Json& trigger)
{
    Strings parts{trigger.at("paused") == true ? "paused" : "active"};
    if (trigger.at("waiting") != 0)
        parts.push_back(phrase("%1 waiting", plainText(trigger.at("waiting"))));
    if (trigger.at("failed") != 0)
        parts.push_back(phrase("%1 could not start", plainText(trigger.at("failed"))));
    return join(parts);
}

std::string outcomeOf(const Json& firing)
{
    if (!firing.at("run_state").is_null())
        return stateLabel(firing.at("run_state"));
    const std::string state = firing.at("state");
    return state == "failed" ? "could not start" : state == "started" ? "run deleted" : state;
}

} // namespace

std::string describeTrigger(const Json& trigger)
{
    std::vector<Strings> rows{{"trigger", trigger.at("name")},
                              {"state", triggerState(trigger)},
                              {"starts on", printable(trigger.at("summary"))},
                              {"pipeline", trigger.at("file")}};
    for (const auto* field : {"problem", "url", "secret"}) {
        if (!trigger.value(field, "").empty())
            rows.push_back({field, trigger.at(field)});
    }
    for (const auto& [name, value] : trigger.at("params").items())
        rows.push_back({"parameter", phrase("%1 = %2", name, printable(value))});
    for (const auto& [name, value] : trigger.at("pass").items())
        rows.push_back({"parameter", phrase("%1 = the event's %2", name, printable(value))});
    for (const auto* setting : {"missed", "settle", "loop_limit"}) {
        if (trigger.at("source").contains(setting))
            rows.push_back({replaced(setting, "_", " "), plainText(trigger.at("source").at(setting))});
    }
    rows.push_back({"overlap", trigger.at("overlap")});
    rows.push_back({"PATH", trigger.at("search_path")});
    for (const auto& time : trigger.at("next"))
        rows.push_back({time == trigger.at("next").front() ? "next" : "", time.at("text")});
    if (const Json& last = trigger.at("last"); !last.is_null())
        rows.push_back({"last event", phrase("%1  %2  %3", printable(last.at("event")), outcomeOf(last),
                                             printable(last.at("reason")))});
    return alignedRows(rows) +
           (trigger.contains("secret")
                ? "The secret is shown only this once. POST to the url with `Authorization: Bearer SECRET`."
                : "");
}

std::string describeTriggers(const Json& triggers)
{
    std::vector<Strings> rows{{"NAME", "STATE", "STARTS ON", "NEXT", "LAST"}};
    std::string problems;
    for (const auto& trigger : triggers) {
        rows.push_back({trigger.at("name"), triggerState(trigger), printable(trigger.at("summary")),
                        trigger.at("next").empty() ? "" : plainText(trigger.at("next").front().at("text")),
                        trigger.at("last").is_null() ? "" : outcomeOf(trigger.at("last"))});
        if (!trigger.value("problem", "").empty())
            problems += phrase("%1: %2\n", plainText(trigger.at("name")), plainText(trigger.at("problem")));
    }
    return triggers.empty() ? "There are no triggers. See `trainyard triggers add --help`."
                            : alignedRows(rows) + problems;
}

std::string describeFirings(const Json& firings)
{
    std::vector<Strings> rows{{"#", "TIME", "EVENT", "OUTCOME", "RUN", "REASON"}};
    for (const auto& firing : firings) {
        rows.push_back({plainText(firing.at("id")), timeText(firing.at("time")),
                        printable(firing.at("event")), outcomeOf(firing),
                        firing.at("run_state").is_null() ? "" : plainText(firing.at("run")),
                        printable(firing.at("reason"))});
    }
    return firings.empty() ? "Nothing has happened yet." : alignedRows(rows);
}

} // namespace trainyard
