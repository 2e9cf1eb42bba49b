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

void applySource(const Arguments& arguments, api::TriggerDefinition& trigger)
{
    Strings flags;
    Strings chosen;
    for (const auto& kind : triggerKinds()) {
        if (!arguments.has(flags.emplace_back(choosingFlag(kind))))
            continue;
        chosen.push_back(flags.back());
        if (trigger.kind != kind.name) {
            trigger.kind = kind.name;
            trigger.source.clear();
            trigger.pass.clear();
            trigger.overlap = kind.overlap;
        }
    }
    if (chosen.size() > 1 || trigger.kind.empty())
        throw badInput(phrase("Say what starts the trigger with one of %1.", join(flags)));

    const TriggerKind& own = triggerKind(trigger.kind);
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
            trigger.source[setting.name] = isPath && !text.empty() ? fs::absolute(text).native() : text;
        }
    }
}

void applyArguments(const Arguments& arguments, api::TriggerDefinition& trigger)
{
    applySource(arguments, trigger);
    for (const auto& name : arguments.all("--unset")) {
        if (trigger.params.erase(name) + trigger.pass.erase(name) == 0)
            throw badInput(phrase("The trigger does not set the parameter '%1'.", name));
    }
    for (const auto& [name, value] : assignments(arguments.all("--param")))
        trigger.params[name] = value;
    for (const auto& item : arguments.all("--pass")) {
        const auto equals = item.find('=');
        trigger.pass[item.substr(0, equals)] = equals == std::string::npos ? "" : item.substr(equals + 1);
    }
    if (arguments.has("--overlap"))
        trigger.overlap = arguments.text("--overlap");
    if (arguments.has("--path"))
        trigger.searchPath = arguments.text("--path");
    if (arguments.has("--name"))
        trigger.name = arguments.text("--name");
    for (const auto* flag : {"FILE", "--file"}) {
        if (arguments.has(flag))
            trigger.file = fs::absolute(arguments.text(flag)).lexically_normal().native();
    }
}

Exit showTrigger(const Invocation& call, const api::Trigger& trigger)
{
    return call.show(trigger, [&] { return describeTrigger(trigger); });
}

Exit addCommand(const Invocation& call)
{
    api::TriggerDefinition definition{.name = call.arguments.text("NAME"),
                                      .searchPath = environmentValue("PATH"),
                                      .callerFolder = fs::current_path().native()};
    applyArguments(call.arguments, definition);
    // The id is chosen here, so that repeating the request makes no second trigger.
    const api::NewTrigger trigger{definition, randomHex(16), call.arguments.has("--paused")};
    return showTrigger(call, call.client.call(api::createTrigger, {trigger}));
}

Exit editCommand(const Invocation& call)
{
    api::Trigger trigger = call.client.call(api::getTrigger, {call.arguments.text("NAME")});
    applyArguments(call.arguments, trigger.definition);
    return showTrigger(call, call.client.call(api::changeTrigger, {trigger.id, trigger.definition}));
}

Exit listCommand(const Invocation& call)
{
    const auto triggers = call.client.call(api::listTriggers);
    return call.show(triggers, [&] { return describeTriggers(triggers); });
}

Exit firingsCommand(const Invocation& call)
{
    const auto firings =
        call.client.call(api::listFirings, {call.arguments.text("NAME"), call.arguments.whole("--limit")});
    return call.show(firings, [&] { return describeFirings(firings); });
}

Exit fireCommand(const Invocation& call)
{
    const std::string name = call.arguments.text("NAME");
    auto values = assignments(call.arguments.all("VALUE"));
    if (const auto path = values.find("path");
        path != values.end() && call.client.call(api::getTrigger, {name}).definition.kind == "folder") {
        const fs::path file = fs::absolute(path->second);
        path->second = file;
        values.emplace("name", file.filename());
    }
    const api::EventByHand event{.values = {values.begin(), values.end()}};
    const api::Firing firing = call.client.call(api::fireTrigger, {name, randomHex(16), event});
    return call.show(firing, [&] { return phrase("Its run will be %1.", firing.run.value_or("null")); });
}

Exit removeCommand(const Invocation& call)
{
    const api::Trigger trigger = call.client.call(api::deleteTrigger, {call.arguments.text("NAME")});
    return call.show(trigger, [&] { return phrase("Deleted %1. Its runs stay.", trigger.definition.name); });
}

Action showing(const api::Route<api::TriggerRef, api::Trigger>& route)
{
    return [&route](const Invocation& call) {
        return showTrigger(call, call.client.call(route, {call.arguments.text("NAME")}));
    };
}

Action counting(const api::Route<api::FiringChoice, api::FiringCount>& route, const char* message)
{
    return [&route, message](const Invocation& call) {
        const api::FiringCount answer =
            call.client.call(route, {call.arguments.text("NAME"), call.arguments.whole("EVENT")});
        return call.show(answer, [&] { return phrase(message, answer.count); });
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
    named("show", "Show one, and a schedule's next five times", showing(api::getTrigger));
    named("history", "List its events and their runs, newest first", firingsCommand)
        .takes("--limit", "At most this many; else 100");
    named("pause", "Start no runs until it is resumed", showing(api::pauseTrigger));
    named("resume", "Undo a pause", showing(api::resumeTrigger));
    named("fire", "Start a run now", fireCommand)
        .takesMany("VALUE", "One of an event's values, as in path=jan.csv", Grammar::Need::Optional);
    named("retry", "Try again the events whose runs could not start",
          counting(api::retryFirings, "Events to be tried again: %1."))
        .takes("EVENT", kEvent, Grammar::Need::Optional);
    named("drop", "Give up the events that wait or could not start",
          counting(api::dropFirings, "Events dropped: %1."))
        .takes("EVENT", kEvent, Grammar::Need::Optional);
    named("secret", "Replace a webhook's secret", showing(api::renewTriggerSecret));
    named("delete", "Delete it and its history; its runs stay", removeCommand);
}

} // namespace trainyard
