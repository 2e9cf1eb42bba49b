#include "api/route.h"
#include "engine/endpoints/endpoint_calls.h"
#include "engine/endpoints/endpoints.h"
#include "engine/endpoints/kubernetes_export.h"
#include "engine/endpoints/monitoring.h"
#include "engine/engine.h"
#include "protocol/capped_log.h"
#include "protocol/secrets.h"
#include "tasks/background.h"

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
    Json view = changeEndpoint(services, request.path.at("endpoint"), request.json());
    view["token"] = configOf(services, request).token;
    return view;
}

Response replayAt(Services& services, const Request& request)
{
    const Json body = request.json();
    EndpointConfig config = configOf(services, request);
    config.models = {callOnMainThread([&] { return services.endpoints->served(body.at("model"), 100); })};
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
    const EndpointConfig config = configOf(services, request);
    if (request.text("name").empty())
        return Json{{"labels", addLabels(config, request.json().at("labels"))}};
    const auto file = request.saveBody(services.workspace.scratch());
    return Json{
        {"labels", addLabels(config, labelsInFile(services, {file->path(), {}, request.text("name")}))}};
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
    report["alerts"] = callOnMainThread([&] {
        Json alerts = Json::array();
        for (auto row = services.database.query(
                 "SELECT time, model, text FROM endpoint_alerts WHERE endpoint = ? ORDER BY id DESC LIMIT 20",
                 name);
             row.next();)
            alerts.push_back({{"time", row.number(0)}, {"model", row.text(1)}, {"text", row.text(2)}});
        return alerts;
    });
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
