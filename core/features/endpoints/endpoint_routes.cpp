#include "base/clock.h"
#include "features/endpoints/endpoint_calls.h"
#include "features/endpoints/endpoint_update.h"
#include "features/endpoints/endpoints.h"
#include "features/endpoints/feature.h"
#include "features/endpoints/kubernetes_export.h"
#include "features/endpoints/labels.h"
#include "features/endpoints/monitoring.h"
#include "features/endpoints/rollouts.h"
#include "features/registry/feature.h"
#include "features/registry/registry_views.h"
#include "protocol/capped_log.h"
#include "protocol/secrets.h"
#include "qt/background.h"
#include "scheduler/worker_runner.h"

#include <deque>

namespace trainyard {
namespace {

EndpointConfig configOf(Endpoints& endpoints, const Request& request)
{
    return callOnMainThread([&] { return endpoints.config(request.path.at("endpoint")); });
}

Response listEndpoints(Endpoints& endpoints, const Request& /*request*/)
{
    Json views = Json::array();
    for (const auto& name : callOnMainThread([&] { return endpoints.names(); })) {
        for (auto& version : views.emplace_back(endpointStatus(endpoints, name)).at("versions"))
            version.erase("history");
    }
    return views;
}

Response deployEndpoint(Endpoints& endpoints, const Request& request)
{
    changeEndpoint(endpoints, request.path.at("endpoint"), {request.json(), causeIn(request, {})});
    Json view = endpointStatus(endpoints, request.path.at("endpoint"));
    view["token"] = configOf(endpoints, request).token;
    return view;
}

Response replayAt(Endpoints& endpoints, const Request& request)
{
    const Json body = request.json();
    const EndpointConfig config =
        configWithOnly(configOf(endpoints, request),
                       callOnMainThread([&] { return endpoints.served(body.at("model"), 100); }));
    const auto count = std::clamp(body.value("count", 1000), 1, 100'000);
    return runEndpointJob(endpoints.storage().workspace, {"endpoint.replay", {{"count", count}}}, config);
}

Response loadTest(Endpoints& endpoints, const Request& request)
{
    const Json body = request.json();
    const EndpointConfig config = configOf(endpoints, request);
    const Json sent = body.value("request", Json{{"instances", Json::array({exampleInstance(config)})}});
    const double seconds = body.value("seconds", 1.0);
    if (seconds < 0.05 || seconds > 10)
        throw badInput("`seconds`, for each of the six levels, is from 0.05 to 10.");
    if (const Json tried = tryEndpoint(config, sent); tried.at("status") != 200)
        throw badInput(phrase("The endpoint refuses the test's request: %1",
                              shortened(jsonText(tried.at("answer")), 300)));
    return runEndpointJob(
        endpoints.storage().workspace,
        {"endpoint.load",
         {{"seconds", seconds}, {"body", jsonText(sent)}, {"host", reachableHost(config.settings)}}},
        config);
}

Response takeLabels(Endpoints& endpoints, const Request& request)
{
    const std::string name = configOf(endpoints, request).name;
    if (request.text("name").empty())
        return addLabels(endpoints, name, request.json().at("labels"));
    const auto file = request.saveBody(endpoints.storage().workspace.scratch());
    return addLabels(endpoints, name, labelsInFile(endpoints, {file->path(), {}, request.text("name")}));
}

Response labelledRequests(Endpoints& endpoints, const Request& request)
{
    const auto folder = std::make_shared<TemporaryPath>(endpoints.storage().workspace.scratch());
    fs::create_directory(folder->path());
    const fs::path table = folder->path() / "table";
    writeLabelledTable(endpoints, request.path.at("endpoint"), request.text("details") == "true", table);
    if (request.text("format") == "parquet")
        return Response::file("application/vnd.apache.parquet", table, folder);
    runWorker("trainyard-table",
              {.uses = "predictions.export",
               .inputs = {{"table", {table}}},
               .outputs = {{"csv", folder->path() / "csv"}}},
              folder->path());
    return Response::file("text/csv", folder->path() / "csv", folder);
}

Response listRollouts(Endpoints& endpoints, const Request& request)
{
    const std::string& name = request.path.at("endpoint");
    if (judgeRollout(endpoints, name))
        awaitStoredState(endpoints, name);
    return callOnMainThread([&] {
        Json views = Json::array();
        for (const auto& rollout : EndpointStore(endpoints.storage().database)
                                       .rollouts(name, request.integer("limit", 1, 10'000).value_or(20)))
            views.push_back(rolloutView(rollout, now()));
        return views;
    });
}

Response decideAt(Endpoints& endpoints, RolloutState state, const Request& request)
{
    const Json body = request.json();
    decideByHand(endpoints, request.path.at("endpoint"), state, body.value("candidate", ""),
                 causeIn(request, body));
    return endpointStatus(endpoints, request.path.at("endpoint"));
}

Response loggedRequests(Endpoints& endpoints, const Request& request)
{
    const auto limit = request.integer("limit", 1, 10'000).value_or(100);
    const EndpointConfig config = configOf(endpoints, request);
    endpointStatus(endpoints, config.name);
    std::deque<Json> newest;
    CappedLog(fs::path(config.folder) / kRequestLogFile).forEach([&](const Json& entry) {
        newest.push_front(entry);
        if (std::ssize(newest) > limit)
            newest.pop_back();
    });
    return Json(newest);
}

Response watchEndpoint(Endpoints& endpoints, const Request& request)
{
    const std::string& name = request.path.at("endpoint");
    Json report = request.text("model").empty() ? checkForAlerts(endpoints, name)
                                                : monitoringReport(endpoints, name, request.text("model"));
    report["alerts"] =
        callOnMainThread([&] { return EndpointStore(endpoints.storage().database).alerts(name, 20); });
    return report;
}

// It answers once the traffic has followed.
Response rollBack(Endpoints& endpoints, const Request& request)
{
    const Json body = request.json();
    std::optional<std::int64_t> from;
    if (body.contains("from"))
        from = body.at("from").is_null() ? 0 : body.at("from").get<std::int64_t>();
    const RolledBack result = callOnMainThread([&] {
        return rollBackAlias(endpoints.storage(), endpoints.events(), request.path.at("name"),
                             request.path.at("alias"), from, causeIn(request, body));
    });
    for (const auto& endpoint : result.endpoints)
        awaitStoredState(endpoints, endpoint);
    Json view = versionSummary(endpoints.storage().artifacts, result.holder);
    view.update({{"endpoints", result.endpoints}, {"withdrawn", result.withdrawn}});
    return view;
}

} // namespace

Routes endpointRoutes(Endpoints& endpoints)
{

    const auto with = [&endpoints](auto handler) { return std::bind_front(handler, std::ref(endpoints)); };
    return {
        {"POST", "/registered-models/:name/aliases/:alias/rollback", Role::Runner,
         std::bind_front(rollBack, std::ref(endpoints))},
        {"GET", "/endpoints", Role::Viewer, with(listEndpoints)},
        {"GET", "/endpoints/:endpoint", Role::Viewer,
         [&](const Request& request) { return endpointStatus(endpoints, request.path.at("endpoint")); }},
        {"PUT", "/endpoints/:endpoint", Role::Promoter, with(deployEndpoint)},
        {"DELETE", "/endpoints/:endpoint", Role::Promoter, onMainThread([&](const Request& request) {
             endpoints.remove(request.path.at("endpoint"));
             return Json{{"deleted", request.path.at("endpoint")}};
         })},
        {"GET", "/endpoints/:endpoint/access", Role::Runner,
         [&](const Request& request) {
             const EndpointConfig config = configOf(endpoints, request);
             return Json{{"token", config.token}, {"example", exampleInstance(config)}};
         }},
        {"POST", "/endpoints/:endpoint/predictions", Role::Runner,
         [&](const Request& request) { return tryEndpoint(configOf(endpoints, request), request.json()); }},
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
             return kubernetesManifests(configOf(endpoints, request),
                                        body.value("image", "trainyard-workers"), body.value("storage", ""),
                                        Secrets(endpoints.storage().workspace.root()).credentials());
         }},
    };
}

} // namespace trainyard
