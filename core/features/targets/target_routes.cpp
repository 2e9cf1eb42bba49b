#include "contract/targets.h"
#include "features/targets/feature.h"
#include "features/targets/target_test.h"
#include "features/targets/targets.h"
#include "launch/target_kinds.h"
#include "qt/background.h"

namespace trainyard {
namespace {

std::vector<api::Target> listTargets(Targets& targets, const api::ListTargets& asked)
{
    std::vector<api::Target> views;
    for (const auto& [name, target] : targets.all()) {
        if (asked.watch)
            target->watch();
        views.push_back(target->view());
    }
    return views;
}

api::Target defineTarget(Targets& targets, const api::DefineTarget& asked)
{
    const TargetKind& kind = targetKind(asked.body.kind);
    const Json settings = kind.resolve(checkedSettings(kind, asked.body.settings));
    return callOnMainThread([&] {
        targets.define(asked.target, kind.name, settings);
        return targets.find(asked.target)->view();
    });
}

api::RemovedTarget removeTarget(Targets& targets, const api::TargetRef& asked)
{
    targets.remove(asked.target);
    return {asked.target};
}

template <bool Drained>
api::Target setDrained(Targets& targets, const api::TargetRef& asked)
{
    targets.setDrained(asked.target, Drained);
    return targets.find(asked.target)->view();
}

api::SetupReport runTargetTest(const Targets& targets, const Workspace& workspace,
                               const api::TestTarget& asked)
{
    TargetTest trial = callOnMainThread([&] {
        const auto target = targets.find(asked.target);
        return TargetTest{target->backends(), target->settings(), target->heldGpus(), workspace.scratch(),
                          target->leftovers()};
    });
    trial.nodes = static_cast<int>(std::clamp<std::int64_t>(asked.nodes.value_or(1), 1, 256));
    trial.gpus = static_cast<int>(std::clamp<std::int64_t>(asked.gpus.value_or(0), 0, 64));
    return testTarget(trial);
}

} // namespace

Routes targetRoutes(Targets& targets, const Workspace& workspace)
{
    return {
        serveOnMainThread(api::listTargets, listTargets, targets),
        serve(api::defineTarget, defineTarget, targets),
        serveOnMainThread(api::removeTarget, removeTarget, targets),
        serveOnMainThread(api::drainTarget, setDrained<true>, targets),
        serveOnMainThread(api::resumeTarget, setDrained<false>, targets),
        serve(api::testTarget, runTargetTest, targets, workspace),
    };
}

} // namespace trainyard
