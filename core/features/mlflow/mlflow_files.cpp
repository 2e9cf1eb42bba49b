#include "features/mlflow/mlflow_files.h"

#include "features/mlflow/token_scope.h"
#include "features/registry/model_metrics.h"
#include "features/tracking/tracking_environment.h"
#include "qt/background.h"

#include <QRegularExpression>

namespace trainyard {
namespace {

using Runs = std::shared_ptr<MlflowRuns>;

constexpr std::string_view kModelOwner = "model-";
constexpr auto kLoneFile = "model"; // the name of a model that is one file

// Where the address lies among a registered model's files. Other artifacts stay out of the tracking token's
// reach.
std::optional<fs::path> placeInModel(Storage& storage, const FileAddress& address)
{
    if (!address.owner.starts_with(kModelOwner))
        return std::nullopt;
    const std::string digest = address.owner.substr(kModelOwner.size());
    if (!storage.registry.hasVersionWith(digest))
        throw Error(ErrorCode::NotFound, "No version of a model has these files.");
    const fs::path root = storage.artifacts.path(digest);
    return address.path.empty() || (address.path == kLoneFile && fs::is_regular_file(root))
               ? root
               : root / address.path;
}

Response storeFile(Storage& storage, const Runs& runs, const Request& request)
{
    const FileAddress address(request.path.at("rest"));
    if (address.path.empty())
        throw badInput("The artifact has no name.");
    const auto upload = request.saveBody(storage.workspace.scratch());
    const Reporter reporter = callOnMainThread([&] { return runs->hear(request, address.run()); });
    const FileTree file = storage.artifacts.keep(upload->path());
    callOnMainThread([&] {
        storage.notes.logFile(reporter.source.step, address.inRun(storage, *runs).path, file.digest(),
                              file.size());
    });
    return Json::object();
}

Response sendFile(Storage& storage, const Runs& runs, const Request& request)
{
    const FileAddress address = FileAddress(request.path.at("rest")).inRun(storage, *runs);
    auto place = placeInModel(storage, address);
    if (!place) {
        const api::Outputs files = storage.notes.files(runs->find(address.owner).source.step);
        place =
            files.contains(address.path) ? storage.artifacts.path(files.at(address.path).digest) : fs::path();
    }
    if (!fs::is_regular_file(*place))
        throw Error(ErrorCode::NotFound, phrase("There is no artifact '%1'.", shortened(address.path)));
    return Response::file("application/octet-stream", *place);
}

Response listFiles(Storage& storage, const Runs& runs, const Request& request)
{
    const FileAddress address = FileAddress(request.text("path")).inRun(storage, *runs);
    std::map<std::string, Json> sizes; // null for a folder
    if (const auto place = placeInModel(storage, address); !place) {
        const std::string folder = address.path.empty() ? "" : address.path + "/";
        for (const auto& [path, file] : storage.notes.files(runs->find(address.owner).source.step)) {
            if (const auto slash = path.find('/', folder.size()); path.starts_with(folder))
                sizes[path.substr(folder.size(), slash - folder.size())] =
                    slash == std::string::npos ? Json(file.size) : Json();
        }
    } else if (fs::is_directory(*place)) {
        for (const auto& child : fs::directory_iterator(*place))
            sizes[child.path().filename()] = child.is_directory() ? Json() : Json(child.file_size());
    } else if (address.path.empty()) {
        sizes[kLoneFile] = sizeOrZero(*place);
    }
    Json list = Json::array();
    for (const auto& [name, size] : sizes) {
        list.push_back({{"path", name}, {"is_dir", size.is_null()}});
        if (!size.is_null())
            list.back()["file_size"] = size;
    }
    return Json{{"files", list}};
}

Json loggedModelView(Storage& storage, const Runs& runs, const LoggedModel& model,
                     const Json& status = "LOGGED_MODEL_READY")
{
    const Json info = runs->view(model.run).at("info");
    Json metrics = Json::array();
    if (const auto record = model.record(storage, *runs))
        metrics = mlflowPairs(metricsOfLoggedModel(storage, *record));
    return {{"data", {{"metrics", metrics}}},
            {"info",
             {{"model_id", model.id()},
              {"name", model.name},
              {"experiment_id", info.at("experiment_id")},
              {"source_run_id", model.run},
              {"status", status},
              {"artifact_uri", phrase("mlflow-artifacts:/%1/artifacts", model.id())}}}};
}

// register_model() looks here for a folder without an MLmodel file, so every folder of that name counts.
Json searchLoggedModels(Storage& storage, const Runs& runs, const Request& request, const Json& body)
{
    constexpr std::int64_t kPage = 100;
    const std::string name = mlflowConditions(body.value("filter", ""), {"name"})["name"];
    if (name.empty() || !member(body, "order_by").empty())
        throw badInput("Trainyard finds logged models by name only, with a filter such as name = 'model', "
                       "and lists the newest first.");
    Json answer = {{"models", Json::array()}};
    const auto own = parseMlflowRunId(request.tokenScope);

    const auto steps =
        LoggedModels(storage.database)
            .stepsWithFolder(name, parseInteger(body.value("page_token", "")).value_or(INT64_MAX), kPage);
    for (std::int64_t seen = 0; const auto& step : steps) {
        const MetricSource source{step.id, step.attempts, 0};
        const std::string run = !step.inPipeline ? step.run
                                : own && own->source.step == source.step
                                    ? request.tokenScope
                                    : mlflowRunId({step.run, {}, source});
        std::vector<LoggedModel> models;
        for (const auto& record : LoggedModels(storage.database).ofStep(source.step)) {
            if (record.name == name)
                models.insert(models.begin(), {run, name, record.id});
        }
        for (const auto& model : models.empty() ? std::vector{LoggedModel{run, name}} : models) {
            if (mayReach(storage, request, run))
                answer["models"].push_back(loggedModelView(storage, runs, model));
        }
        if (++seen == kPage)
            answer["next_page_token"] = toText(source.step);
    }
    return answer;
}

} // namespace

FileAddress::FileAddress(const std::string& text)
{
    Strings parts = split(text, '/');
    std::erase_if(parts, [](const std::string& part) { return part.empty() || part == "."; });
    if (parts.size() < 2 || parts[1] != "artifacts" || contains(parts, "..") || contains(text, '\0') ||
        text.size() > 4096)
        throw badInput(phrase("'%1' is not a path among a run's artifacts.", shortened(text)));
    owner = parts[0];
    path = join({parts.begin() + 2, parts.end()}, "/");
}

std::string FileAddress::run() const
{
    return owner.starts_with("m-") ? LoggedModel::fromId(owner).run : owner;
}

FileAddress FileAddress::inRun(Storage& storage, MlflowRuns& runs) const
{
    if (run() == owner)
        return *this;
    return FileAddress(
        phrase("%1/artifacts/%2/%3", run(), LoggedModel::fromId(owner).folder(storage, runs), path));
}

LoggedModel LoggedModel::fromId(const std::string& id)
{
    const auto dash = id.rfind('-');
    if (!id.starts_with("m-") || dash < 2)
        throw Error(ErrorCode::NotFound, phrase("There is no logged model '%1'.", shortened(id)));
    const Strings parts = split(id.substr(dash + 1), '_');
    return {id.substr(2, dash - 2), QByteArray::fromHex(parts.front().c_str()).toStdString(),
            parts.size() > 1 ? parseInteger(parts.back()).value_or(-1) : 0};
}

std::string LoggedModel::id() const
{
    return phrase("m-%1-%2%3", run, QByteArray::fromStdString(name).toHex().toStdString(),
                  number == 0 ? "" : "_" + toText(number));
}

std::optional<LoggedModelRecord> LoggedModel::record(Storage& storage, MlflowRuns& runs) const
{
    for (auto& known : LoggedModels(storage.database).ofStep(runs.find(run).source.step)) {
        if (number == 0 ? known.folder == name : known.id == number)
            return std::move(known);
    }
    if (number != 0)
        throw Error(ErrorCode::NotFound, phrase("There is no logged model '%1'.", shortened(id())));
    return std::nullopt;
}

std::string LoggedModel::folder(Storage& storage, MlflowRuns& runs) const
{
    const auto known = record(storage, runs);
    return known ? known->folder : name;
}

std::string mlflowLocationOf(const ModelVersion& version)
{
    return phrase("mlflow-artifacts:/%1%2/artifacts", kModelOwner, version.digest);
}

std::map<std::string, std::string> mlflowConditions(const std::string& filter, const Strings& fields)
{
    static const QRegularExpression condition(
        QStringLiteral(R"re(\s*([^\s=!]+)\s*(!?=)\s*(?|'([^']*)'|"([^"]*)")\s*(?:AND\b|$))re"),
        QRegularExpression::CaseInsensitiveOption);
    std::map<std::string, std::string> conditions;
    for (QString rest = QString::fromStdString(filter).trimmed(); !rest.isEmpty();) {
        const auto parts = condition.match(rest);
        const std::string field = parts.captured(1).toStdString();
        // The client adds this one to leave its prompts out, and there are none.
        const bool noPrompts = field.ends_with("mlflow.prompt.is_prompt`") && parts.captured(2) == "!=";
        if (parts.capturedStart() != 0 ||
            !(noPrompts || (contains(fields, field) && parts.captured(2) == "=")))
            throw badInput(phrase("Trainyard filters only with FIELD = 'VALUE', where the field is %1.",
                                  join(fields, " or ")));
        conditions[field] = parts.captured(3).toStdString();
        rest = rest.mid(parts.capturedEnd());
    }
    return conditions;
}

Routes mlflowFileRoutes(Storage& storage, const Runs& runs)
{
    const std::string files = phrase("%1-artifacts/artifacts", kMlflowPrefix);
    return {
        {"PUT", files + "/(.+)", Role::Runner, std::bind_front(storeFile, std::ref(storage), runs)},
        {"GET", files + "/(.+)", Role::Viewer,
         onMainThread(std::bind_front(sendFile, std::ref(storage), runs))},
        {"GET", files, Role::Viewer, onMainThread(std::bind_front(listFiles, std::ref(storage), runs))},
    };
}

Routes loggedModelRoutes(Storage& storage, const Runs& runs)
{
    const auto accept = [](const Request& request) {
        request.json();
        return Json::object();
    };
    return {
        {"POST", "logged-models", Role::Runner,
         onMainThreadWithJson([&storage, runs](const Request& request, const Json& body) {
             LoggedModel model{body.value("source_run_id", request.tokenScope), body.value("name", "model")};
             if (model.run.empty())
                 throw badInput(
                     "Trainyard keeps a model with its run: log it between start_run() and end_run().");
             model.name = FileAddress(model.run + "/artifacts/" + model.name).path;
             model.number = addLoggedModel(storage, runs->find(model.run).source, model.name).id;
             return Json{{"model", loggedModelView(storage, runs, model, "LOGGED_MODEL_PENDING")}};
         })},
        {"POST", "logged-models/search", Role::Viewer,
         onMainThreadWithJson(std::bind_front(searchLoggedModels, std::ref(storage), runs))},
        {"GET", "logged-models/:model", Role::Viewer, onMainThread([&storage, runs](const Request& request) {
             return Json{
                 {"model", loggedModelView(storage, runs, LoggedModel::fromId(request.path.at("model")))}};
         })},
        {"PATCH", "logged-models/:model", Role::Runner,
         onMainThreadWithJson([&storage, runs](const Request& request, const Json& body) {
             return Json{
                 {"model", loggedModelView(storage, runs, LoggedModel::fromId(request.path.at("model")),
                                           body.at("status"))}};
         })},
        // These repeat what the run and the model's own files say.
        {"PATCH", "logged-models/:model/tags", Role::Runner, accept},
        {"POST", "logged-models/:model/params", Role::Runner, accept},
        {"POST", "runs/outputs", Role::Runner, accept},
        {"POST", "runs/log-model", Role::Runner, accept},
    };
}

} // namespace trainyard
