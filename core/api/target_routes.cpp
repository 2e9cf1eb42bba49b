#include "api/route.h"
#include "engine/engine.h"
#include "engine/remote/targets.h"
#include "tasks/background.h"

namespace trainyard {

Routes targetRoutes(Engine& engine)
{
    Targets& targets = *engine.services().targets;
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
         onMainThreadWithJson([&targets, nameIn](const Request& request, const Json& body) {
             targets.define(nameIn(request), body.at("kind"), body.at("settings"));
             return targets.find(nameIn(request))->view();
         })},
        {"DELETE", "/targets/:target", Role::Admin, onMainThread([&targets, nameIn](const Request& request) {
             targets.remove(nameIn(request));
             return Json{{"removed", nameIn(request)}};
         })},
        {"POST", "/targets/:target/drain", Role::Admin, draining(true)},
        {"POST", "/targets/:target/resume", Role::Admin, draining(false)},
        {"POST", "/targets/:target/test", Role::Runner,
         [&targets, nameIn](const Request& request) {
             return testBackends(callOnMainThread([&] { return targets.find(nameIn(request))->backends(); }));
         }},
    };
}

} // namespace trainyard
