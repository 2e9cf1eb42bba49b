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
std::optional<fs::path> placeInModel(Services& services, const FileAddress& address)
{
    if (!address.owner.starts_with(kModelOwner))
        return std::nullopt;
    const std::string digest = address.owner.substr(kModelOwner.size());
    if (!services.database.query("SELECT 1 FROM model_versions WHERE digest = ?", digest).next())
        throw Error(ErrorCode::NotFound, "No version of a model has these files.");
    const fs::path root = services.artifacts.path(digest);
    return address.path.empty() || (address.path == kLoneFile && fs::is_regular_file(root))
               ? root
               : root / address.path;
}

Response storeFile(Services& services, const Runs& runs, const Request& request)
{
    const FileAddress address(request.path.at("rest"));
    if (address.path.empty())
        throw badInput("The artifact has no name.");
    const auto upload = request.saveBody(services.workspace.scratch());
    const Reporter reporter = callOnMainThread([&] { return runs->hear(request, address.run()); });
    const FileTree file = services.artifacts.keep(upload->path());
    callOnMainThread([&] {
        services.notes.logFile(reporter.source.step, address.inRun(services, *runs).path, file.digest(),
                               file.size());
    });
    return Json::object();
}

Response sendFile(Services& services, const Runs& runs, const Request& request)
{
    const FileAddress address = FileAddress(request.path.at("rest")).inRun(services, *runs);
    auto place = placeInModel(services, address);
    if (!place) {
        const Json file = member(services.notes.files(runs->find(address.owner).source.step), address.path);
        place = file.is_null() ? fs::path() : services.artifacts.path(file.at("digest"));
    }
    if (!fs::is_regular_file(*place))
        throw Error(ErrorCode::NotFound, phrase("There is no artifact '%1'.", shortened(address.path)));
    return Response::file("application/octet-stream", *place);
}

Response listFiles(Services& services, const Runs& runs, const Request& request)
{
    const FileAddress address = FileAddress(request.text("path")).inRun(services, *runs);
    std::map<std::string, Json> sizes; // null for a folder
    if (const auto place = placeInModel(services, address); !place) {
        const std::string folder = address.path.empty() ? "" : address.path + "/";
        const Json files = services.notes.files(runs->find(address.owner).source.step);
        for (const auto& [path, file] : files.items()) {
            if (const auto slash = path.find('/', folder.size()); path.starts_with(folder))
                sizes[path.substr(folder.size(), slash - folder.size())] =
                    slash == std::string::npos ? file.at("size") : Json();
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

Json loggedModelView(Services& services, const Runs& runs, const LoggedModel& model,
                     const Json& status = "LOGGED_MODEL_READY")
{
    const Json info = runs->view(model.run).at("info");
    Json metrics = Json::array();
    if (const auto record = model.record(services, *runs))
        metrics = mlflowPairs(metricsOfLoggedModel(services, *record));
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
Json searchLoggedModels(Services& services, const Runs& runs, const Request& request, const Json& body)
{
    constexpr std::int64_t kPage = 100;
    const std::string name = mlflowConditions(body.value("filter", ""), {"name"})["name"];
    if (name.empty() || !member(body, "order_by").empty())
        throw badInput("Trainyard finds logged models by name only, with a filter such as name = 'model', "
                       "and lists the newest first.");
    Json answer = {{"models", Json::array()}};
    const auto own = parseMlflowRunId(request.tokenScope);
    auto row = services.database.query(
        "SELECT steps.id, run, attempts, source FROM steps JOIN runs ON runs.id = run WHERE NOT deleted AND "
        "steps.id < ?2 AND EXISTS (SELECT 1 FROM logged_files WHERE step = steps.id AND path > ?1 || '/' AND "
        "path < ?1 || '0') ORDER BY steps.id DESC LIMIT ?3",
        name, parseInteger(body.value("page_token", "")).value_or(INT64_MAX), kPage);
    for (std::int64_t seen = 0; row.next();) {
        const MetricSource source{row.integer(0), static_cast<int>(row.integer(2)), 0};
        const std::string run = row.text(3) != "pipeline" ? row.text(1)
                                : own && own->source.step == source.step
                                    ? request.tokenScope
                                    : mlflowRunId({row.text(1), {}, source});
        std::vector<LoggedModel> models;
        for (const auto& record : LoggedModels(services.database).ofStep(source.step)) {
            if (record.name == name)
                models.insert(models.begin(), {run, name, record.id});
        }
        for (const auto& model : models.empty() ? std::vector{LoggedModel{run, name}} : models) {
            if (mayReach(services, request, run))
                answer["models"].push_back(loggedModelView(services, runs, model));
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

FileAddress FileAddress::inRun(Services& services, MlflowRuns& runs) const
{
    if (run() == owner)
        return *this;
    return FileAddress(
        phrase("%1/artifacts/%2/%3", run(), LoggedModel::fromId(owner).folder(services, runs), path));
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

std::optional<LoggedModelRecord> LoggedModel::record(Services& services, MlflowRuns& runs) const
{
    for (auto& known : LoggedModels(services.database).ofStep(runs.find(run).source.step)) {
        if (number == 0 ? known.folder == name : known.id == number)
            return std::move(known);
    }
    if (number != 0)
        throw Error(ErrorCode::NotFound, phrase("There is no logged model '%1'.", shortened(id())));
    return std::nullopt;
}

std::string LoggedModel::folder(Services& services, MlflowRuns& runs) const
{
    const auto known = record(services, runs);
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

Routes mlflowFileRoutes(Services& services, const Runs& runs)
{
    const std::string files = phrase("%1-artifacts/artifacts", kMlflowPrefix);
    return {
        {"PUT", files + "/(.+)", Role::Runner, std::bind_front(storeFile, std::ref(services), runs)},
        {"GET", files + "/(.+)", Role::Viewer,
         onMainThread(std::bind_front(sendFile, std::ref(services), runs))},
        {"GET", files, Role::Viewer, onMainThread(std::bind_front(listFiles, std::ref(services), runs))},
    };
}

Routes loggedModelRoutes(Services& services, const Runs& runs)
{
    const auto accept = [](const Request& request) {
        request.json();
        return Json::object();
    };
    return {
        {"POST", "logged-models", Role::Runner,
         onMainThreadWithJson([&services, runs](const Request& request, const Json& body) {
             LoggedModel model{body.value("source_run_id", request.tokenScope), body.value("name", "model")};
             if (model.run.empty())
                 throw badInput(
                     "Trainyard keeps a model with its run: log it between start_run() and end_run().");
             model.name = FileAddress(model.run + "/artifacts/" + model.name).path;
             model.number = addLoggedModel(services, runs->find(model.run).source, model.name).id;
             return Json{{"model", loggedModelView(services, runs, model, "LOGGED_MODEL_PENDING")}};
         })},
        {"POST", "logged-models/search", Role::Viewer,
         onMainThreadWithJson(std::bind_front(searchLoggedModels, std::ref(services), runs))},
        {"GET", "logged-models/:model", Role::Viewer, onMainThread([&services, runs](const Request& request) {
             return Json{
                 {"model", loggedModelView(services, runs, LoggedModel::fromId(request.path.at("model")))}};
         })},
        {"PATCH", "logged-models/:model", Role::Runner,
         onMainThreadWithJson([&services, runs](const Request& request, const Json& body) {
             return Json{
                 {"model", loggedModelView(services, runs, LoggedModel::fromId(request.path.at("model")),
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
