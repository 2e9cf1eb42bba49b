#include "features/mlflow/feature.h"
#include "features/mlflow/mlflow_files.h"
#include "features/mlflow/token_scope.h"
#include "features/registry/feature.h"
#include "features/tracking/run_upkeep.h"
#include "qt/background.h"
#include "store/curve.h"
#include "store/storage.h"

// The part of MLflow's REST API that its client logs through.
namespace trainyard {
namespace {

using Runs = std::shared_ptr<MlflowRuns>;

Response metricHistory(const Storage& storage, const Runs& runs, const Request& request)
{
    const MetricSource source = callOnMainThread([&] { return runs->find(request.text("run_id")).source; });
    Reader reader(storage.workspace);
    const std::string key = request.text("metric_key");
    Json points = Json::array();
    Curve(reader.database, source.step, key).forEachPoint(Curve::Part::Kept, [&](const MetricPoint& point) {
        points.push_back({{"key", key},
                          {"value", encodeNumber(point.value)},
                          {"step", point.step},
                          {"timestamp", std::llround(point.time * 1000)}});
    });
    return Json{{"metrics", points}};
}

Json datasetTags(const Json& body)
{
    Json tags = Json::array();
    for (const auto& input : member(body, "datasets"))
        tags.push_back({{"key", "mlflow.dataset." + plainText(input.at("dataset").at("digest"))},
                        {"value", input.at("dataset").at("name")}});
    return {{"tags", tags}};
}

Routes loggingRoutes(Storage& storage, EventHub& events, const Runs& runs)
{
    const auto logging = [runs](const std::function<Json(const Json&)>& batchOf) {
        return onMainThreadWithJson([runs, batchOf](const Request& request, const Json& body) {
            runs->log(request, body.value("run_id", body.value("run_uuid", "")), batchOf(body));
            return Json::object();
        });
    };
    const auto one = [&](const char* kind) {
        return logging([kind](const Json& body) { return Json{{kind, Json::array({body})}}; });
    };
    // A run must never be stored as running without the process that reports to it.
    const auto whole = [&storage](const char* field,
                                  const std::function<Json(const Request&, const Json&)>& change) {
        return onMainThreadWithJson([&storage, field, change](const Request& request, const Json& body) {
            Json answer;
            storage.database.transaction([&] { answer[field] = change(request, body); });
            return answer;
        });
    };
    const auto experiment = onMainThread(
        [runs](const Request& request) { return Json{{"experiment", runs->experiment(request)}}; });
    return {
        {"GET", "experiments/get", Role::Viewer, experiment},
        {"GET", "experiments/get-by-name", Role::Viewer, experiment},
        {"POST", "experiments/create", Role::Runner,
         onMainThreadWithJson([runs](const Request& request, const Json& body) {
             return Json{{"experiment_id", runs->createExperiment(request, body.at("name"))}};
         })},
        {"POST", "runs/create", Role::Runner, whole("run", std::bind_front(&MlflowRuns::create, runs))},
        {"POST", "runs/update", Role::Runner, whole("run_info", std::bind_front(&MlflowRuns::update, runs))},
        {"GET", "runs/get", Role::Viewer, onMainThread([runs](const Request& request) {
             return Json{{"run", runs->view(request.text("run_id"))}};
         })},
        {"POST", "runs/log-batch", Role::Runner, logging(std::identity())},
        {"POST", "runs/log-metric", Role::Runner, one("metrics")},
        {"POST", "runs/log-parameter", Role::Runner, one("params")},
        {"POST", "runs/set-tag", Role::Runner, one("tags")},
        {"POST", "runs/log-inputs", Role::Runner, logging(datasetTags)},
        {"POST", "runs/delete-tag", Role::Runner,
         onMainThreadWithJson([&storage, &events, runs](const Request&, const Json& body) {
             relabelRun(storage, events, runs->find(body.at("run_id")).run,
                        {.tags = api::TagChanges{{plainText(body.at("key")), std::nullopt}}});
             return Json::object();
         })},
        {"GET", "metrics/get-history", Role::Viewer,
         std::bind_front(metricHistory, std::cref(storage), runs)},
    };
}

} // namespace

Routes mlflowRoutes(Storage& storage, EventHub& events, MetricIngest& ingest, OutsideRuns& outside)
{
    const auto runs = std::make_shared<MlflowRuns>(storage, events, ingest, outside);
    Routes routes = mlflowFileRoutes(storage, runs);
    for (const auto& group : {loggingRoutes(storage, events, runs), loggedModelRoutes(storage, runs),
                              mlflowRegistryRoutes(storage, events, ingest.secrets(), runs)}) {
        for (const auto& route : group)
            routes.push_back(
                {route.method, phrase("%1/%2", kMlflowPrefix, route.pattern), route.role, route.handle});
    }
    for (auto& route : routes)
        route.handle = withinOwnRun(storage, route);
    return routes;
}

} // namespace trainyard
