#include "features/mlflow/feature.h"
#include "features/mlflow/mlflow_experiments.h"
#include "features/mlflow/mlflow_files.h"
#include "features/mlflow/mlflow_imports.h"
#include "features/mlflow/mlflow_search.h"
#include "features/mlflow/run_json.h"
#include "features/mlflow/run_search.h"
#include "features/mlflow/token_scope.h"
#include "features/registry/feature.h"
#include "features/tracking/run_upkeep.h"
#include "protocol/readings.h"
#include "qt/background.h"
#include "store/curve.h"
#include "store/storage.h"

// The part of MLflow's REST API that its client logs and reads through.
namespace trainyard {
namespace {

using Runs = std::shared_ptr<MlflowRuns>;

Response metricHistory(const Storage& storage, const Runs& runs, const Request& request)
{
    const std::string id =
        request.query.contains("run_id") ? request.text("run_id") : request.text("run_uuid");
    const std::int64_t step = callOnMainThread([&] { return runs->stepOf(id); });
    const MlflowPage page(request.query, INT32_MAX, INT32_MAX);
    Reader reader(storage.workspace);
    const std::string key = request.text("metric_key");
    Json points = Json::array();
    std::size_t count = 0;
    // What was read from a log is a guess, which MLflow's client could not tell from a metric.
    if (reader.metrics.arePrinted(step) && !isReadingName(key))
        return page.answer("metrics", points, 0);
    Curve(reader.database, step, key).forEachPoint(Curve::Part::Kept, [&](const MetricPoint& point) {
        ++count;
        if (count > page.offset && count <= page.end())
            points.push_back({{"key", key},
                              {"value", encodeNumber(point.value)},
                              {"step", point.step},
                              {"timestamp", mlflowTime(point.time)}});
    });
    return page.answer("metrics", std::move(points), count);
}

// {"run": …}, or {"run_info": …} without the run's data.
Response runAnswer(const MlflowRunRow& row, bool withData)
{
    std::string json = withData ? R"({"run":)" : R"({"run_info":)";
    (withData ? appendRun : appendRunInfo)(json, row);
    return {"application/json", json + '}'};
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
    const auto whole = [&storage](bool withData,
                                  const std::function<MlflowRunRow(const Request&, const Json&)>& change) {
        return onMainThreadWithJson([&storage, withData, change](const Request& request, const Json& body) {
            MlflowRunRow row;
            storage.database.transaction([&] { row = change(request, body); });
            return runAnswer(row, withData);
        });
    };
    return {
        {"POST", "runs/create", Role::Runner, whole(true, std::bind_front(&MlflowRuns::create, runs))},
        {"POST", "runs/update", Role::Runner, whole(false, std::bind_front(&MlflowRuns::update, runs))},
        {"GET", "runs/get", Role::Viewer, onMainThread([runs](const Request& request) {
             return runAnswer(runs->view(request, request.text("run_id")), true);
         })},
        {"POST", "runs/search", Role::Viewer,
         std::bind_front(&RunSearch::answer, std::make_shared<RunSearch>(storage))},
        {"POST", "runs/log-batch", Role::Runner, logging(std::identity())},
        {"POST", "runs/log-metric", Role::Runner, one("metrics")},
        {"POST", "runs/log-parameter", Role::Runner, one("params")},
        {"POST", "runs/set-tag", Role::Runner, one("tags")},
        {"POST", "runs/log-inputs", Role::Runner,
         onMainThreadWithJson([runs](const Request& request, const Json& body) {
             runs->logInputs(request, body);
             return Json::object();
         })},
        {"POST", "runs/delete-tag", Role::Runner,
         onMainThreadWithJson([&storage, &events, runs](const Request&, const Json& body) {
             relabelRun(storage, events, runs->row(body.at("run_id"), false).run,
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
    for (const auto& group :
         {loggingRoutes(storage, events, runs), experimentRoutes(storage, ingest.secrets(), runs),
          loggedModelRoutes(storage, ingest.secrets(), runs),
          mlflowRegistryRoutes(storage, events, ingest.secrets(), runs)}) {
        for (const auto& route : group)
            routes.push_back(
                {route.method, phrase("%1/%2", kMlflowPrefix, route.pattern), route.role, route.handle});
    }
    for (auto& route : routes)
        route.handle = withinOwnRun(storage, route);
    return joined({routes, mlflowImportRoutes(storage, events, outside)});
}

} // namespace trainyard
