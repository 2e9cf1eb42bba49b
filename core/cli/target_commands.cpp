#include "cli/grammar.h"
#include "cli/terminal.h"
#include "client/tunnel_client.h"
#include "contract/targets.h"
#include "launch/target_kinds.h"

#include <set>

namespace trainyard {
namespace {

std::string stateOfTarget(const api::Target& target)
{
    return target.drained ? (target.running == 0 ? "drained" : "draining") : "active";
}

std::string targetRows(const std::vector<api::Target>& targets)
{
    std::vector<Strings> rows{{"NAME", "KIND", "WHERE", "STATE", "RUNNING", "WAITING"}};
    for (const auto& target : targets) {
        // The setting with the kind's name says where it is.
        const Json& place = member(target.settings, target.kind);
        rows.push_back({target.name, target.kind,
                        place.is_array() ? join(place.get<Strings>()) : plainText(place),
                        stateOfTarget(target), toText(target.running), toText(target.waiting)});
    }
    return targets.empty()
               ? "There is no target but this machine. Add one with: trainyard targets add NAME --ssh HOST"
               : alignedRows(rows);
}

Exit listTargets(const Invocation& call)
{
    const auto targets = call.client.call(api::listTargets);
    return call.show(targets, [&] { return targetRows(targets); });
}

Exit addTarget(const Invocation& call)
{
    Strings kinds;
    Strings flags;
    Json settings = Json::object();
    for (const auto& kind : targetKinds()) {
        if (call.arguments.has(flags.emplace_back("--" + kind.name)))
            kinds.push_back(kind.name);
        for (const auto& setting : kind.settings) {
            if (const Strings given = call.arguments.all("--" + setting.name); !given.empty())
                settings[setting.name] =
                    setting.kind == TargetSetting::Kind::List ? Json(given) : Json(given.back());
        }
    }
    if (kinds.size() != 1)
        throw badInput(phrase("Give one of %1.", join(flags)));
    const std::string name = call.arguments.text("NAME");
    const TargetKind& kind = targetKind(kinds[0]);
    settings = checkedSettings(kind, settings);
    // This shell's KUBECONFIG may be another than the engine's.
    if (!fs::exists(RemoteEngine::fileIn(call.client.workspace())))
        settings = kind.resolve(settings);
    const api::Target target = call.client.call(api::defineTarget, {name, {kind.name, settings}});
    return call.show(target, [&] {
        return phrase(
            "Added %1. Try it with `trainyard targets test %1`, and use it with `compute: {target: %1}`.",
            name);
    });
}

Exit testTargetCommand(const Invocation& call)
{
    const api::SetupReport report = call.client.call(
        api::testTarget, {call.arguments.text("NAME"), parseInteger(call.arguments.text("--nodes")),
                          parseInteger(call.arguments.text("--gpus"))});
    call.show(report, [&] { return alignedRows(checkRows(report.checks)); });
    return report.ok ? Exit::Success : Exit::Failed;
}

Exit removeTarget(const Invocation& call)
{
    return call.show(call.client.call(api::removeTarget, {call.arguments.text("NAME")}),
                     [] { return "Removed. The files in its folder or bucket stay."; });
}

Exit steerTarget(const api::Route<api::TargetRef, api::Target>& route, const Invocation& call)
{
    const api::Target target = call.client.call(route, {call.arguments.text("NAME")});
    return call.show(target, [&] { return targetRows({target}); });
}

} // namespace

void addTargetCommands(const Grammar& root)
{
    const Grammar targets = root.group("targets", "Run steps on SSH hosts, Slurm, Ray or Kubernetes");
    const auto named = [&](const char* name, const char* help, const Action& action) {
        return targets.command(name, help, action).takes("NAME", "The target");
    };
    targets.command("list", "List them, with their queues", listTargets);
    const Grammar add = named("add", "Add one, or replace its settings", addTarget);
    std::set<std::string> declared;
    for (const auto& kind : targetKinds()) {
        for (const auto& setting : kind.settings) {
            if (declared.insert(setting.name).second)
                add.takesMany("--" + setting.name, setting.help);
        }
    }
    named("test", "Check that it can run steps, by computing on it", testTargetCommand)
        .takes("--nodes", "For a scheduler: how many nodes to ask for")
        .takes("--gpus", "For a scheduler: how many GPUs to ask for on each");
    named("drain", "Let its running steps end, and start no more",
          std::bind_front(steerTarget, api::drainTarget));
    named("resume", "Start steps on it again", std::bind_front(steerTarget, api::resumeTarget));
    named("remove", "Remove it", removeTarget);
}

} // namespace trainyard
