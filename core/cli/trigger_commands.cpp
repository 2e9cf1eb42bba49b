#include "base/process.h"
#include "cli/grammar.h"
#include "cli/terminal.h"
#include "cli/trigger_display.h"
#include "pipeline/triggers/trigger_kinds.h"

namespace trainyard {
namespace {

std::string flagOf(const std::string& setting)
{
    return "--" + replaced(setting, "_", "-");
}

std::string choosingFlag(const TriggerKind& kind)
{
    return flagOf(kind.settings.empty() ? kind.name : kind.settings.front().name);
}

void applySource(const Arguments& arguments, Json& trigger)
{
    Strings flags;
    Strings chosen;
    for (const auto& kind : triggerKinds()) {
        if (!arguments.has(flags.emplace_back(choosingFlag(kind))))
            continue;
        chosen.push_back(flags.back());
        if (plainText(member(trigger, "kind")) != kind.name)
            trigger.update({{"kind", kind.name},
                            {"source", Json::object()},
                            {"pass", Json::object()},
                            {"overlap", kind.overlap}});
    }
    if (chosen.size() > 1 || !trigger.contains("kind"))
        throw badInput(phrase("Say what starts the trigger with one of %1.", join(flags)));

    const TriggerKind& own = triggerKind(trigger.at("kind"));
    Json& source = trigger["source"];
    for (const auto& kind : triggerKinds()) {
        for (const auto& setting : kind.settings) {
            const std::string flag = flagOf(setting.name);
            if (!arguments.has(flag))
                continue;
            if (&kind != &own)
                throw badInput(phrase("%1 goes with %2.", flag, choosingFlag(kind)));
            const std::string text = setting.type == SettingType::Flag ? "true" : arguments.text(flag);
            // The trigger may have been added in another folder.
            const bool isPath = setting.type == SettingType::Folder ||
                                (setting.type == SettingType::Pipeline && namesPipelineFile(text));
            source[setting.name] = isPath && !text.empty() ? fs::absolute(text).native() : text;
        }
    }
}

void applyArguments(const Arguments& arguments, Json& trigger)
{
    applySource(arguments, trigger);
    for (const auto& name : arguments.all("--unset")) {
        if (trigger["params"].erase(name) + trigger["pass"].erase(name) == 0)
            throw badInput(phrase("The trigger does not set the parameter '%1'.", name));
    }
    for (const auto& [name, value] : assignments(arguments.all("--param")))
        trigger["params"][name] = value;
    for (const auto& item : arguments.all("--pass")) {
        const auto equals = item.find('=');
        trigger["pass"][item.substr(0, equals)] = equals == std::string::npos ? "" : item.substr(equals + 1);
    }
    for (const auto& [flag, field] :
         {std::pair("--overlap", "overlap"), {"--path", "search_path"}, {"--name", "name"}}) {
        if (arguments.has(flag))
            trigger[field] = arguments.text(flag);
    }
    for (const auto* flag : {"FILE", "--file"}) {
        if (arguments.has(flag))
            trigger["file"] = fs::absolute(arguments.text(flag)).lexically_normal().native();
    }
}

Exit showTrigger(const Invocation& call, const Json& trigger)
{
    return call.show(trigger, [&] { return describeTrigger(trigger); });
}

Json callOn(const Invocation& call, const std::string& method, const std::string& action = {},
            const QueryValues& query = {}, const Json& body = {})
{
    ApiCall request{method, {"triggers", call.arguments.text("NAME")}, query, body};
    if (!action.empty())
        request.path.push_back(action);
    return call.client.call(request);
}

Exit addCommand(const Invocation& call)
{
    // The id is chosen here, so that repeating the request makes no second trigger.
    Json trigger = {{"id", randomHex(16)},
                    {"name", call.arguments.text("NAME")},
                    {"paused", call.arguments.has("--paused")},
                    {"search_path", environmentValue("PATH")},
                    {"caller_folder", fs::current_path().native()}};
    applyArguments(call.arguments, trigger);
    return showTrigger(call, call.client.call({"POST", {"triggers"}, {}, trigger}));
}

Exit editCommand(const Invocation& call)
{
    Json trigger = callOn(call, "GET");
    applyArguments(call.arguments, trigger);
    return showTrigger(call, call.client.call({"PUT", {"triggers", trigger.at("id")}, {}, trigger}));
}

Exit listCommand(const Invocation& call)
{
    const Json triggers = call.client.call({.path = {"triggers"}});
    return call.show(triggers, [&] { return describeTriggers(triggers); });
}

Exit firingsCommand(const Invocation& call)
{
    const Json firings = callOn(call, "GET", "firings", {{"limit", call.arguments.text("--limit")}});
    return call.show(firings, [&] { return describeFirings(firings); });
}

Exit fireCommand(const Invocation& call)
{
    auto values = assignments(call.arguments.all("VALUE"));
    if (values.contains("path") && callOn(call, "GET").at("kind") == "folder") {
        const fs::path file = fs::absolute(values.at("path"));
        values["path"] = file;
        values.emplace("name", file.filename());
    }
    const Json firing =
        callOn(call, "POST", "firings", {{"idempotency_key", randomHex(16)}}, {{"values", values}});
    return call.show(firing, [&] { return phrase("Its run will be %1.", plainText(firing.at("run"))); });
}

Exit removeCommand(const Invocation& call)
{
    const Json trigger = callOn(call, "DELETE");
    return call.show(trigger,
                     [&] { return phrase("Deleted %1. Its runs stay.", plainText(trigger.at("name"))); });
}

Action showing(const char* method, const char* action)
{
    return [=](const Invocation& call) { return showTrigger(call, callOn(call, method, action)); };
}

Action counting(const char* action, const char* message)
{
    return [=](const Invocation& call) {
        const Json answer = callOn(call, "POST", action, {{"firing", call.arguments.text("EVENT")}});
        return call.show(answer, [&] { return phrase(message, plainText(answer.at("count"))); });
    };
}

Grammar withDefinition(const Grammar& command)
{
    for (const auto& kind : triggerKinds()) {
        if (kind.settings.empty())
            command.flag(choosingFlag(kind), kind.title);
        for (const auto& setting : kind.settings) {
            const std::string flag = flagOf(setting.name);
            std::string help =
                phrase("%1: %2", flag == choosingFlag(kind) ? kind.title : "With " + choosingFlag(kind),
                       setting.help);
            if (setting.type == SettingType::Choice)
                help += phrase(" One of %1.", join(setting.choices));
            if (setting.type == SettingType::Flag)
                command.flag(flag, help);
            else
                command.takes(flag, help);
        }
    }
    return command.takesMany("-p,--param", "Set a pipeline parameter, as NAME=VALUE")
        .takesMany("--pass",
                   "Give a parameter the event's main value, or with PARAMETER=VALUE another of them")
        .takes("--overlap", "While its last run is going: queue, skip or allow")
        .takes("--path", "The PATH of its steps; at first, the present one");
}

} // namespace

void addTriggerCommands(const Grammar& root)
{
    const Grammar triggers =
        root.group("triggers", "Start pipelines on a schedule, or when something happens");
    const auto named = [&](const std::string& name, const std::string& help, Action action) {
        return triggers.command(name, help, std::move(action)).takes("NAME", "The trigger");
    };
    constexpr auto kEvent = "Only the event with this number in the history";
    withDefinition(named("add", "Add a schedule or a trigger", addCommand).takes("FILE", "The pipeline"))
        .flag("--paused", "Add it paused");
    withDefinition(named("edit", "Change what is given, and keep the rest", editCommand))
        .takes("--file", "Another pipeline")
        .takes("--name", "Another name")
        .takesMany("--unset", "Leave this parameter to the pipeline again");
    triggers.command("list", "List them", listCommand);
    named("show", "Show one, and a schedule's next five times", showing("GET", ""));
    named("history", "List its events and their runs, newest first", firingsCommand)
        .takes("--limit", "At most this many; else 100");
    named("pause", "Start no runs until it is resumed", showing("POST", "pause"));
    named("resume", "Undo a pause", showing("POST", "resume"));
    named("fire", "Start a run now", fireCommand)
        .takesMany("VALUE", "One of an event's values, as in path=jan.csv", Grammar::Need::Optional);
    named("retry", "Try again the events whose runs could not start",
          counting("retry", "Events to be tried again: %1."))
        .takes("EVENT", kEvent, Grammar::Need::Optional);
    named("drop", "Give up the events that wait or could not start", counting("drop", "Events dropped: %1."))
        .takes("EVENT", kEvent, Grammar::Need::Optional);
    named("secret", "Replace a webhook's secret", showing("POST", "secret"));
    named("delete", "Delete it and its history; its runs stay", removeCommand);
}

} // namespace trainyard
