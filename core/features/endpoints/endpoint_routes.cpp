#include "base/clock.h"
#include "features/endpoints/endpoint_calls.h"
#include "features/endpoints/endpoints.h"
#include "features/endpoints/kubernetes_export.h"
#include "features/endpoints/labels.h"
#include "features/endpoints/monitoring.h"
#include "features/endpoints/rollouts.h"
#include "features/registry/registry_routes.h"
#include "protocol/capped_log.h"
#include "protocol/secrets.h"
#include "qt/background.h"
#include "routing/route.h"
#include "scheduler/scheduler.h"
#include "scheduler/worker_runner.h"

namespace trainyard {
namespace {

EndpointConfig configOf(Services& services, const Request& request)
{
    return callOnMainThread([&] { return services.endpoints->config(request.path.at("endpoint")); });
}

Response listEndpoints(Services& services, const Request& /*request*/)
{
    Json views = Json::array();
    for (const auto& name : callOnMainThread([&] { return services.endpoints->names(); })) {
        for (auto& version : views.emplace_back(endpointStatus(services, name)).at("versions"))
            version.erase("history");
    }
    return views;
}

Response deployEndpoint(Services& services, const Request& request)
{
    Json view = changeEndpoint(services, request.path.at("endpoint"), {request.json(), causeIn(request, {})});
    view["token"] = configOf(services, request).token;
    return view;
}

Response replayAt(Services& services, const Request& request)
{
    const Json body = request.json();
    const EndpointConfig config =
        configWithOnly(configOf(services, request),
                       callOnMainThread([&] { return services.endpoints->served(body.at("model"), 100); }));
    const auto count = std::clamp(body.value("count", 1000), 1, 100'000);
    return runEndpointJob(services, {"endpoint.replay", {{"count", count}}}, config);
}

Response loadTest(Services& services, const Request& request)
{
    const Json body = request.json();
    const EndpointConfig config = configOf(services, request);
    const Json sent = body.value("request", Json{{"instances", Json::array({exampleInstance(config)})}});
    const double seconds = body.value("seconds", 1.0);
    if (seconds < 0.05 || seconds > 10)
        throw badInput("`seconds`, for each of the six levels, is from 0.05 to 10.");
    if (const Json tried = tryEndpoint(config, sent); tried.at("status") != 200)
        throw badInput(phrase("The endpoint refuses the test's request: %1",
                              shortened(jsonText(tried.at("answer")), 300)));
    return runEndpointJob(
        services,
        {"endpoint.load",
         {{"seconds", seconds}, {"body", jsonText(sent)}, {"host", reachableHost(config.settings)}}},
        config);
}

Response takeLabels(Services& services, const Request& request)
{
    const std::string name = configOf(services, request).name;
    if (request.text("name").empty())
        return addLabels(services, name, request.json().at("labels"));
    const auto file = request.saveBody(services.workspace.scratch());
    return addLabels(services, name, labelsInFile(services, {file->path(), {}, request.text("name")}));
}

Response labelledRequests(Services& services, const Request& request)
{
    const auto folder = std::make_shared<TemporaryPath>(services.workspace.scratch());
    fs::create_directory(folder->path());
    const fs::path table = folder->path() / "table";
    writeLabelledTable(services, request.path.at("endpoint"), request.text("details") == "true", table);
    if (request.text("format") == "parquet")
        return Response::file("application/vnd.apache.parquet", table, folder);
    runWorker("trainyard-table",
              {.uses = "predictions.export",
               .inputs = {{"table", {table}}},
               .outputs = {{"csv", folder->path() / "csv"}}},
              folder->path());
    return Response::file("text/csv", folder->path() / "csv", folder);
}

Response listRollouts(Services& services, const Request& request)
{
    const std::string& name = request.path.at("endpoint");
    judgeRollout(services, name);
    return callOnMainThread([&] {
        Json views = Json::array();
        for (const auto& rollout : EndpointStore(services.database)
                                       .rollouts(name, request.integer("limit", 1, 10'000).value_or(20)))
            views.push_back(rolloutView(rollout, now()));
        return views;
    });
}

Response decideAt(Services& services, RolloutState state, const Request& request)
{
    const Json body = request.json();
    decideByHand(services, request.path.at("endpoint"), state, body.value("candidate", ""),
                 causeIn(request, body));
    return endpointStatus(services, request.path.at("endpoint"));
}

Response loggedRequests(Services& services, const Request& request)
{
    const auto limit = request.integer("limit", 1, 10'000).value_or(100);
    const EndpointConfig config = configOf(services, request);
    endpointStatus(services, config.name);
    std::deque<Json> newest;
    CappedLog(fs::path(config.folder) / kRequestLogFile).forEach([&](const Json& entry) {
        newest.push_front(entry);
        if (std::ssize(newest) > limit)
            newest.pop_back();
    });
    return Json(newest);
}

Response watchEndpoint(Services& services, const Request& request)
{
    const std::string& name = request.path.at("endpoint");
    Json report = request.text("model").empty() ? checkForAlerts(services, name)
                                                : monitoringReport(services, name, request.text("model"));
    report["alerts"] = callOnMainThread([&] { return EndpointStore(services.database).alerts(name, 20); });
    return report;
}

} // namespace

Routes endpointRoutes(Engine& engine)
{
    Services& services = engine.services();
    const auto with = [&services](auto handler) { return std::bind_front(handler, std::ref(services)); };
    return {
        {"GET", "/endpoints", Role::Viewer, with(listEndpoints)},
        {"GET", "/endpoints/:endpoint", Role::Viewer,
         [&](const Request& request) { return endpointStatus(services, request.path.at("endpoint")); }},
        {"PUT", "/endpoints/:endpoint", Role::Promoter, with(deployEndpoint)},
        {"DELETE", "/endpoints/:endpoint", Role::Promoter, onMainThread([&](const Request& request) {
             services.endpoints->remove(request.path.at("endpoint"));
             return Json{{"deleted", request.path.at("endpoint")}};
         })},
        {"GET", "/endpoints/:endpoint/access", Role::Runner,
         [&](const Request& request) {
             const EndpointConfig config = configOf(services, request);
             return Json{{"token", config.token}, {"example", exampleInstance(config)}};
         }},
        {"POST", "/endpoints/:endpoint/predictions", Role::Runner,
         [&](const Request& request) { return tryEndpoint(configOf(services, request), request.json()); }},
        {"GET", "/endpoints/:endpoint/requests", Role::Runner, with(loggedRequests)},
        {"POST", "/endpoints/:endpoint/replay", Role::Runner, with(replayAt)},
        {"POST", "/endpoints/:endpoint/load-test", Role::Runner, with(loadTest)},
        {"POST", "/endpoints/:endpoint/labels", Role::Runner, with(takeLabels)},
        {"GET", "/endpoints/:endpoint/labels", Role::Runner, with(labelledRequests)},
        {"GET", "/endpoints/:endpoint/rollouts", Role::Viewer, with(listRollouts)},
        {"POST", "/endpoints/:endpoint/promote", Role::Promoter,
         std::bind_front(with(decideAt), RolloutState::Promoted)},
        {"POST", "/endpoints/:endpoint/withdraw", Role::Promoter,
         std::bind_front(with(decideAt), RolloutState::Withdrawn)},
        {"GET", "/endpoints/:endpoint/monitoring", Role::Viewer, with(watchEndpoint)},
        {"POST", "/endpoints/:endpoint/manifests", Role::Promoter,
         [&](const Request& request) {
             const Json body = request.json();
             return kubernetesManifests(configOf(services, request), body.value("image", "trainyard-workers"),
                                        body.value("storage", ""),
                                        Secrets(services.workspace.root()).credentials());
         }},
    };
}

} // namespace trainyard
