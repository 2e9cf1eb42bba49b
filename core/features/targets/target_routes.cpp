#include "features/targets/feature.h"
#include "features/targets/target_test.h"
#include "features/targets/targets.h"
#include "launch/target_kinds.h"
#include "qt/background.h"

namespace trainyard {

Routes targetRoutes(Targets& targets, const Workspace& workspace)
{
    const auto nameIn = [](const Request& request) { return request.path.at("target"); };
    const auto draining = [&targets, nameIn](bool drained) {
        return onMainThread([&targets, nameIn, drained](const Request& request) {
            targets.setDrained(nameIn(request), drained);
            return targets.find(nameIn(request))->view();
        });
    };
    return {
        {"GET", "/targets", Role::Viewer, onMainThread([&](const Request& request) {
             Json views = Json::array();
             for (const auto& [name, target] : targets.all()) {
                 if (request.text("watch") == "true")
                     target->watch();
                 views.push_back(target->view());
             }
             return views;
         })},
        {"PUT", "/targets/:target", Role::Admin,
         [&targets, nameIn](const Request& request) {
             const Json body = request.json();
             const TargetKind& kind = targetKind(body.at("kind"));
             const Json settings = kind.resolve(checkedSettings(kind, body.at("settings")));
             return callOnMainThread([&] {
                 targets.define(nameIn(request), kind.name, settings);
                 return targets.find(nameIn(request))->view();
             });
         }},
        {"DELETE", "/targets/:target", Role::Admin, onMainThread([&targets, nameIn](const Request& request) {
             targets.remove(nameIn(request));
             return Json{{"removed", nameIn(request)}};
         })},
        {"POST", "/targets/:target/drain", Role::Admin, draining(true)},
        {"POST", "/targets/:target/resume", Role::Admin, draining(false)},
        {"POST", "/targets/:target/test", Role::Runner,
         [&targets, nameIn, scratch = workspace.scratch()](const Request& request) {
             TargetTest trial = callOnMainThread([&] {
                 const auto target = targets.find(nameIn(request));
                 return TargetTest{target->backends(), target->settings(), target->heldGpus(), scratch,
                                   target->leftovers()};
             });
             trial.nodes = static_cast<int>(
                 std::clamp<std::int64_t>(parseInteger(request.text("nodes")).value_or(1), 1, 256));
             trial.gpus = static_cast<int>(
                 std::clamp<std::int64_t>(parseInteger(request.text("gpus")).value_or(0), 0, 64));
             return testTarget(trial);
         }},
    };
}

} // namespace trainyard
