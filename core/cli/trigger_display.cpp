#include "cli/trigger_display.h"

#include "cli/terminal.h"

#include <algorithm>

namespace trainyard {
namespace {

// Replaces control characters, so that a file's name or a caller's key cannot steer the terminal.
std::string printable(std::string text)
{
    std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
    return text;
}

std::string triggerState(const api::Trigger& trigger)
{
    Strings parts{trigger.paused ? "paused" : "active"};
    if (trigger.waiting != 0)
        parts.push_back(phrase("%1 waiting", trigger.waiting));
    if (trigger.failed != 0)
        parts.push_back(phrase("%1 could not start", trigger.failed));
    return join(parts);
}

std::string outcomeOf(const api::Firing& firing)
{
    if (firing.runState)
        return stateLabel(*firing.runState);
    return firing.state == FiringState::Failed    ? "could not start"
           : firing.state == FiringState::Started ? "run deleted"
                                                  : firingStateName(firing.state);
}

} // namespace

std::string describeTrigger(const api::Trigger& trigger)
{
    const api::TriggerDefinition& definition = trigger.definition;
    std::vector<Strings> rows{{"trigger", definition.name},
                              {"state", triggerState(trigger)},
                              {"starts on", printable(trigger.summary)},
                              {"pipeline", definition.file}};
    for (const Strings& row : {Strings{"problem", trigger.problem}, Strings{"url", trigger.url},
                               Strings{"secret", trigger.secret}}) {
        if (!row.back().empty())
            rows.push_back(row);
    }
    for (const auto& [name, value] : definition.params)
        rows.push_back({"parameter", phrase("%1 = %2", name, printable(plainText(value)))});
    for (const auto& [name, value] : definition.pass)
        rows.push_back({"parameter", phrase("%1 = the event's %2", name, printable(value))});
    for (const auto* setting : {"missed", "settle", "loop_limit"}) {
        if (definition.source.contains(setting))
            rows.push_back({replaced(setting, "_", " "), plainText(definition.source.at(setting))});
    }
    rows.push_back({"overlap", definition.overlap.value_or("")});
    rows.push_back({"PATH", definition.searchPath});
    for (const auto& time : trigger.next)
        rows.push_back({&time == &trigger.next.front() ? "next" : "", time.text});
    if (const auto& last = trigger.last)
        rows.push_back({"last event", phrase("%1  %2  %3", printable(last->event), outcomeOf(*last),
                                             printable(last->reason.value_or("")))});
    return alignedRows(rows) +
           (trigger.secret.empty()
                ? ""
                : "The secret is shown only this once. POST to the url with `Authorization: Bearer SECRET`.");
}

std::string describeTriggers(const std::vector<api::Trigger>& triggers)
{
    std::vector<Strings> rows{{"NAME", "STATE", "STARTS ON", "NEXT", "LAST"}};
    std::string problems;
    for (const auto& trigger : triggers) {
        rows.push_back({trigger.definition.name, triggerState(trigger), printable(trigger.summary),
                        trigger.next.empty() ? "" : trigger.next.front().text,
                        trigger.last ? outcomeOf(*trigger.last) : ""});
        if (!trigger.problem.empty())
            problems += phrase("%1: %2\n", trigger.definition.name, trigger.problem);
    }
    return triggers.empty() ? "There are no triggers. See `trainyard triggers add --help`."
                            : alignedRows(rows) + problems;
}

std::string describeFirings(const std::vector<api::Firing>& firings)
{
    std::vector<Strings> rows{{"#", "TIME", "EVENT", "OUTCOME", "RUN", "REASON"}};
    for (const auto& firing : firings) {
        rows.push_back({toText(firing.id), timeText(firing.time), printable(firing.event), outcomeOf(firing),
                        firing.runState ? firing.run.value_or("") : "",
                        printable(firing.reason.value_or(""))});
    }
    return firings.empty() ? "Nothing has happened yet." : alignedRows(rows);
}

} // namespace trainyard
