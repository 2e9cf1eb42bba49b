#include "api/mlflow_runs.h"
#include "engine/run_upkeep.h"
#include "store/curve.h"
#include "tasks/background.h"
#include "tracking/reader.h"

// The part of MLflow's REST API that its client logs through.
namespace trainyard {
namespace {

using Runs = std::shared_ptr<MlflowRuns>;

// RUN/artifacts/PATH
struct FileAddress {
    explicit FileAddress(const std::string& text)
    {
        Strings parts = split(text, '/');
        std::erase_if(parts, [](const std::string& part) { return part.empty() || part == "."; });
        if (parts.size() < 2 || parts[1] != "artifacts" || contains(parts, "..") || text.size() > 4096)
            throw badInput(phrase("'%1' is not a path among a run's artifacts.", shortened(text)));
        run = parts[0];
        path = join({parts.begin() + 2, parts.end()}, "/");
    }

    std::string run;
    std::string path;
};

Response storeFile(Services& services, const Runs& runs, const Request& request)
{
    const FileAddress address(request.path.at("rest"));
    if (address.path.empty())
        throw badInput("The artifact has no name.");
    const auto upload = request.saveBody(services.workspace.scratch());
    const Reporter reporter = callOnMainThread([&] { return runs->hear(request, address.run); });
    const FileTree file = services.artifacts.keep(upload->path());
    callOnMainThread(
        [&] { services.notes.logFile(reporter.source.step, address.path, file.digest(), file.size()); });
    return Json::object();
}

Response sendFile(Services& services, const Runs& runs, const Request& request)
{
    const FileAddress address(request.path.at("rest"));
    const Json file = member(services.notes.files(runs->find(address.run).source.step), address.path);
    if (file.is_null())
        throw Error(ErrorCode::NotFound, phrase("The run has no artifact '%1'.", shortened(address.path)));
    return Response::file("application/octet-stream", services.artifacts.path(file.at("digest")));
}

Response listFiles(Services& services, const Runs& runs, const Request& request)
{
    const FileAddress address(request.text("path"));
    const std::string folder = address.path.empty() ? "" : address.path + "/";
    const Json files = services.notes.files(runs->find(address.run).source.step);
    std::map<std::string, Json> entries;
    for (const auto& [path, file] : files.items()) {
        if (!path.starts_with(folder))
            continue;
        const auto slash = path.find('/', folder.size());
        const std::string name = path.substr(folder.size(), slash - folder.size());
        entries[name] = {{"path", name}, {"is_dir", slash != std::string::npos}};
        if (slash == std::string::npos)
            entries[name]["file_size"] = file.at("size");
    }
    Json list = Json::array();
    for (const auto& entry : entries)
        list.push_back(entry.second);
    return Json{{"files", list}};
}

Response metricHistory(const Services& services, const Runs& runs, const Request& request)
{
    const MetricSource source = callOnMainThread([&] { return runs->find(request.text("run_id")).source; });
    Reader reader(services.workspace);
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

// A logged model is a folder among its run's artifacts, and its id says which: m-RUN-NAME, the name in
// hexadecimal.
Json loggedModel(const Runs& runs, const std::string& id, const Json& status)
{
    const auto dash = id.rfind('-');
    if (!id.starts_with("m-") || dash < 2)
        throw Error(ErrorCode::NotFound, phrase("There is no logged model '%1'.", shortened(id)));
    const std::string run = id.substr(2, dash - 2);
    const std::string name = QByteArray::fromHex(id.substr(dash + 1).c_str()).toStdString();
    const Json info = runs->view(run).at("info");
    return {{"model",
             {{"info",
               {{"model_id", id},
                {"name", name},
                {"experiment_id", info.at("experiment_id")},
                {"source_run_id", run},
                {"status", status},
                {"artifact_uri", phrase("%1/%2", plainText(info.at("artifact_uri")), name)}}}}}};
}

Routes loggedModelRoutes(const Runs& runs)
{
    const auto accept = [](const Request& request) {
        request.json();
        return Json::object();
    };
    return {
        {"POST", "logged-models", Role::Runner,
         onMainThreadWithJson([runs](const Request& request, const Json& body) {
             const std::string name =
                 QByteArray::fromStdString(body.value("name", "model")).toHex().toStdString();
             const std::string run = body.value("source_run_id", request.tokenScope);
             if (run.empty())
                 throw badInput(
                     "Trainyard keeps a model with its run: log it between start_run() and end_run().");
             return loggedModel(runs, phrase("m-%1-%2", run, name), "LOGGED_MODEL_PENDING");
         })},
        {"GET", "logged-models/:model", Role::Viewer, onMainThread([runs](const Request& request) {
             return loggedModel(runs, request.path.at("model"), "LOGGED_MODEL_READY");
         })},
        {"PATCH", "logged-models/:model", Role::Runner,
         onMainThreadWithJson([runs](const Request& request, const Json& body) {
             return loggedModel(runs, request.path.at("model"), body.at("status"));
         })},
        // These repeat what the run and the model's own files say.
        {"PATCH", "logged-models/:model/tags", Role::Runner, accept},
        {"POST", "logged-models/:model/params", Role::Runner, accept},
        {"POST", "runs/outputs", Role::Runner, accept},
        {"POST", "runs/log-model", Role::Runner, accept},
    };
}

Json datasetTags(const Json& body)
{
    Json tags = Json::array();
    for (const auto& input : member(body, "datasets"))
        tags.push_back({{"key", "mlflow.dataset." + plainText(input.at("dataset").at("digest"))},
                        {"value", input.at("dataset").at("name")}});
    return {{"tags", tags}};
}

Routes loggingRoutes(Services& services, const Runs& runs)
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
    const auto experiment = onMainThread(
        [runs](const Request& request) { return Json{{"experiment", runs->experiment(request)}}; });
    return {
        {"GET", "experiments/get", Role::Viewer, experiment},
        {"GET", "experiments/get-by-name", Role::Viewer, experiment},
        {"POST", "experiments/create", Role::Runner,
         onMainThreadWithJson([runs](const Request& request, const Json& body) {
             return Json{{"experiment_id", runs->createExperiment(request, body.at("name"))}};
         })},
        {"POST", "runs/create", Role::Runner,
         onMainThreadWithJson([runs](const Request& request, const Json& body) {
             return Json{{"run", runs->create(request, body)}};
         })},
        {"POST", "runs/update", Role::Runner,
         onMainThreadWithJson([runs](const Request& request, const Json& body) {
             return Json{{"run_info", runs->update(request, body)}};
         })},
        {"GET", "runs/get", Role::Viewer, onMainThread([runs](const Request& request) {
             return Json{{"run", runs->view(request.text("run_id"))}};
         })},
        {"POST", "runs/log-batch", Role::Runner, logging(std::identity())},
        {"POST", "runs/log-metric", Role::Runner, one("metrics")},
        {"POST", "runs/log-parameter", Role::Runner, one("params")},
        {"POST", "runs/set-tag", Role::Runner, one("tags")},
        {"POST", "runs/log-inputs", Role::Runner, logging(datasetTags)},
        {"POST", "runs/delete-tag", Role::Runner,
         onMainThreadWithJson([&services, runs](const Request&, const Json& body) {
             relabelRun(services, runs->find(body.at("run_id")).run,
                        {{"tags", {{plainText(body.at("key")), nullptr}}}});
             return Json::object();
         })},
        {"GET", "metrics/get-history", Role::Viewer,
         std::bind_front(metricHistory, std::cref(services), runs)},
    };
}

} // namespace

Routes mlflowRoutes(Engine& engine)
{
    Services& services = engine.services();
    const auto runs = std::make_shared<MlflowRuns>(engine);
    const std::string files = phrase("%1-artifacts/artifacts", kMlflowPrefix);
    Routes routes = {
        {"PUT", files + "/(.+)", Role::Runner, std::bind_front(storeFile, std::ref(services), runs)},
        {"GET", files + "/(.+)", Role::Viewer,
         onMainThread(std::bind_front(sendFile, std::ref(services), runs))},
        {"GET", files, Role::Viewer, onMainThread(std::bind_front(listFiles, std::ref(services), runs))},
    };
    for (const auto& group : {loggingRoutes(services, runs), loggedModelRoutes(runs)}) {
        for (const auto& route : group)
            routes.push_back(
                {route.method, phrase("%1/%2", kMlflowPrefix, route.pattern), route.role, route.handle});
    }
    return routes;
}

} // namespace trainyard
