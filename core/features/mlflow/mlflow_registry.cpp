#include "contract/model_reference.h"
#include "features/mlflow/mlflow_files.h"
#include "features/mlflow/registry_search.h"
#include "features/mlflow/token_scope.h"
#include "features/registry/feature.h"
#include "features/registry/lineage.h"
#include "features/registry/model_metrics.h"
#include "features/registry/registration.h"
#include "pipeline/model_name.h"
#include "qt/background.h"
#include "store/durability.h"

// The registry as MLflow's client sees it. Its tags are labels.
namespace trainyard {
namespace {

using Runs = std::shared_ptr<MlflowRuns>;
// Takes the query of a GET, and otherwise the body.
using Call = std::function<Json(Storage&, const Json&)>;
using CausedCall = std::function<void(Storage&, const Json&, const ChangeCause&)>;

std::string referenceIn(const Json& call)
{
    return phrase("%1@%2", plainText(call.at("name")), plainText(call.at("version")));
}

ModelVersion versionIn(Storage& storage, const Json& call)
{
    return storage.registry.resolve(referenceIn(call));
}

Json getModel(Storage& storage, const Json& call)
{
    return {{"registered_model", modelInMlflow(storage, storage.registry.model(call.at("name")))}};
}

Json getVersion(Storage& storage, const Json& call)
{
    return {{"model_version", versionInMlflow(versionIn(storage, call))}};
}

Json createModel(Storage& storage, const Json& call)
{
    const std::string name = call.at("name");
    if (const auto fault = modelNameFault(name))
        throw badInput(*fault);
    storage.database.transaction([&] {
        if (!storage.registry.createModel(name))
            throw Error(ErrorCode::Conflict, phrase("The model '%1' exists already.", name));
        storage.registry.describeModel(
            name, api::decode<api::Annotations>({{"description", member(call, "description")},
                                                 {"labels", textsOfPairs(member(call, "tags"))}}));
    });
    return getModel(storage, call);
}

// A description, a tag, or a tag's removal.
api::Annotations changesIn(const Json& call)
{
    Json changes = {{"description", member(call, "description")}};
    if (call.contains("key"))
        changes["labels"][plainText(call.at("key"))] = member(call, "value");
    return api::decode<api::Annotations>(changes);
}

Json describeMlflowModel(Storage& storage, const Json& call)
{
    storage.registry.describeModel(call.at("name"), changesIn(call));
    return getModel(storage, call);
}

Json describeMlflowVersion(Storage& storage, const Json& call)
{
    storage.registry.describe(versionIn(storage, call), changesIn(call));
    return getVersion(storage, call);
}

Json latestVersions(Storage& storage, const Json& call)
{
    return {{"model_versions", newestOfStages(storage, storage.registry.model(call.at("name")).name,
                                              call.value("stages", Strings()))}};
}

// The run and the folder among its artifacts.
LoggedModel folderAt(Storage& storage, const Runs& runs, const std::string& source)
{
    const auto colon = source.find(":/");
    const std::string scheme = source.substr(0, colon);
    const std::string rest = colon == std::string::npos ? "" : source.substr(colon + 2);
    if (scheme == "models")
        return LoggedModel::resolve(storage, rest);
    if (scheme != "runs" && scheme != "mlflow-artifacts")
        throw badInput(
            phrase("'%1' is not among a run's artifacts. Log the folder first, or register it with "
                   "`trainyard models register`.",
                   shortened(source, 200)));
    const auto slash = std::min(rest.find('/'), rest.size());
    const FileAddress address =
        FileAddress(scheme == "runs" ? rest.substr(0, slash) + "/artifacts" + rest.substr(slash) : rest)
            .inRun(storage, *runs);
    return {address.owner, address.path};
}

// Fills in what the source tells of the model, and returns the files that are still to be put together.
std::optional<FileTree> takeSource(Storage& storage, const Runs& runs, const std::string& source,
                                   Registration& registration)
{
    ModelVersion& candidate = registration.candidate;
    if (source.starts_with("models:/") && contains(plainReference(source), '@')) {
        const ModelVersion copied = storage.registry.resolve(source);
        candidate.digest = copied.digest;
        candidate.metrics = copied.metrics;
        candidate.origin = copied.origin;
        candidate.step = copied.step;
        registration.evaluations = storage.registry.evaluations(copied);
        registration.lineage = lineageOf(storage, copied);
        return std::nullopt;
    }
    LoggedModel model = folderAt(storage, runs, source);
    auto record = model.record(storage, *runs);
    model.name = model.folder(storage, *runs);
    const StepRecord step = storage.runs.step(runs->stepOf(model.run));
    const std::string folder = model.name.empty() ? "" : model.name + "/";
    FileTree tree{.folder = true};
    for (const auto& [path, file] : storage.notes.files(step.id)) {
        if (path.starts_with(folder) || path == model.name)
            tree.entries.push_back(
                {path == model.name ? fs::path(path).filename().native() : path.substr(folder.size()),
                 file.digest});
    }
    if (tree.entries.empty())
        throw Error(ErrorCode::NotFound,
                    phrase("The run has no artifacts under '%1'.", shortened(model.name)));
    candidate.digest = tree.digest();
    candidate.metrics = lastMetricsOf(storage, step);
    candidate.origin = {.kind = api::OriginKind::Mlflow, .runId = model.run};
    if (record) {
        candidate.metrics = metricsOfLoggedModel(storage, *record);
        candidate.origin.loggedModel = record->id;
        record->registered = true;
        LoggedModels(storage.database).save(*record);
    }
    candidate.step = step.id;
    registration.lineage = lineageOf(storage, step);
    return tree;
}

Response createVersion(Storage& storage, EventHub& events, RunSecrets& secrets, const Runs& runs,
                       const Request& request)
{
    Json call = request.json();
    callOnMainThread([&] { maskSecrets(secrets, request, {}, call); });
    Registration registration{{.name = call.at("name"),
                               .description = call.value("description", ""),
                               .labels = textsOfPairs(member(call, "tags"))},
                              causeIn(request)};
    const auto files = callOnMainThread([&] {
        storage.registry.model(registration.candidate.name);
        return takeSource(storage, runs, call.at("source"), registration);
    });
    if (files)
        storage.artifacts.assemble(*files);
    syncNotedFiles();
    const ModelVersion version =
        callOnMainThread([&] { return registerVersion(storage, events, registration); });
    return Json{{"model_version", versionInMlflow(version)}};
}

BoundRoute routeOf(Storage& storage, EventHub& events, RunSecrets& secrets, const std::string& method,
                   const std::string& pattern, Role role, const Call& call)
{
    return {
        method, pattern, role,
        onMainThreadWithJson([&storage, &events, &secrets, role, call](const Request& request, Json body) {
            body.update(request.query);
            maskSecrets(secrets, request, {}, body);
            const Json answer = call(storage, body);
            if (role != Role::Viewer)
                events.modelsChanged();
            return answer.is_null() ? Json::object() : answer;
        })};
}

BoundRoute changeOf(Storage& storage, EventHub& events, const std::string& method, const std::string& pattern,
                    Role role, const CausedCall& change)
{
    return {method, pattern, role,
            onMainThreadWithJson([&storage, &events, change](const Request& request, Json body) {
                body.update(request.query);
                change(storage, body, causeIn(request));
                events.modelsChanged();
                return Json::object();
            })};
}

} // namespace

Routes mlflowRegistryRoutes(Storage& storage, EventHub& events, RunSecrets& secrets, const Runs& runs)
{
    const auto route = std::bind_front(routeOf, std::ref(storage), std::ref(events), std::ref(secrets));
    const auto change = std::bind_front(changeOf, std::ref(storage), std::ref(events));
    return {
        route("POST", "registered-models/create", Role::Runner, createModel),
        route("GET", "registered-models/get", Role::Viewer, getModel),
        {"GET", "registered-models/search", Role::Viewer,
         std::bind_front(searchRegisteredModels, std::cref(storage.workspace))},
        route("POST", "registered-models/get-latest-versions", Role::Viewer, latestVersions),
        route("PATCH", "registered-models/update", Role::Runner, describeMlflowModel),
        route("POST", "registered-models/set-tag", Role::Runner, describeMlflowModel),
        route("DELETE", "registered-models/delete-tag", Role::Runner, describeMlflowModel),
        change("DELETE", "registered-models/delete", Role::Promoter,
               [](Storage& shared, const Json& call, const ChangeCause& cause) {
                   shared.registry.removeModel(call.at("name"), cause);
               }),
        route("GET", "registered-models/alias", Role::Viewer,
              [](Storage& shared, const Json& call) {
                  return getVersion(shared, {{"name", call.at("name")}, {"version", call.at("alias")}});
              }),
        change("POST", "registered-models/alias", Role::Runner,
               [&events](Storage& shared, const Json& call, const ChangeCause& cause) {
                   moveAlias(shared, events, referenceIn(call), call.at("alias"), cause);
               }),
        change("DELETE", "registered-models/alias", Role::Runner,
               [](Storage& shared, const Json& call, const ChangeCause& cause) {
                   shared.registry.removeAlias(call.at("name"), call.at("alias"), cause);
               }),
        {"POST", "model-versions/create", Role::Runner,
         std::bind_front(createVersion, std::ref(storage), std::ref(events), std::ref(secrets), runs)},
        route("GET", "model-versions/get", Role::Viewer, getVersion),
        {"GET", "model-versions/search", Role::Viewer,
         std::bind_front(searchModelVersions, std::cref(storage.workspace))},
        route("GET", "model-versions/get-download-uri", Role::Viewer,
              [](Storage& shared, const Json& call) {
                  return Json{{"artifact_uri", mlflowLocationOf(versionIn(shared, call))}};
              }),
        route("PATCH", "model-versions/update", Role::Runner, describeMlflowVersion),
        route("POST", "model-versions/set-tag", Role::Runner, describeMlflowVersion),
        route("DELETE", "model-versions/delete-tag", Role::Runner, describeMlflowVersion),
        change("DELETE", "model-versions/delete", Role::Promoter,
               [](Storage& shared, const Json& call, const ChangeCause& cause) {
                   shared.registry.remove(versionIn(shared, call), cause);
               }),
    };
}

} // namespace trainyard
