#include "contract/model_reference.h"
#include "features/endpoints/endpoint_change.h"
#include "features/registry/feature.h"
#include "features/registry/lineage.h"
#include "features/vertex/models.h"
#include "features/vertex/objects.h"
#include "features/vertex/serving.h"

#include <QRegularExpression>

// Vertex AI's model service.
namespace trainyard::vertex {
namespace {

Json modelView(const Call& call, const api::RegisteredModel& model, const api::ModelVersion& version,
               bool versioned)
{
    Json view = picked(uploadFacts(version.path), {"artifactUri", "containerSpec"});
    view.emplace("artifactUri", phrase("gs://%1/%2", kArtifactsBucket, version.digest));
    const std::string displayName =
        textAt(call.resources.find("models", model.name).value_or(CloudResource()).body, "displayName");
    view.update({{"name", call.nameOf("models", versioned ? version.reference() : model.name)},
                 {"displayName", displayName.empty() ? model.name : displayName},
                 {"description", model.description},
                 {"labels", version.labels},
                 {"createTime", timestamp(model.created)},
                 {"updateTime", timestamp(version.created)},
                 {"versionId", toText(version.version)},
                 {"versionAliases", version.aliases},
                 {"versionDescription", version.description},
                 {"versionCreateTime", timestamp(version.created)},
                 {"versionUpdateTime", timestamp(version.created)},
                 {"supportedDeploymentResourcesTypes", {"DEDICATED_RESOURCES"}},
                 {"supportedInputStorageFormats", {"jsonl", "csv"}},
                 {"supportedOutputStorageFormats", {"jsonl"}}});
    return view;
}

Json viewOfModel(const Call& call, const std::string& reference)
{
    const api::ModelVersion version = call.ask(api::getVersion, {reference}).summary;
    return modelView(call, call.ask(api::getModel, {version.name}), version, contains(reference, '@'));
}

Json uploadRoute(Call& call)
{
    Storage& storage = call.service.storage;
    // A step may register, as model.register does.
    call.require(call.launch.ofStep() ? Role::Runner : Role::Promoter);
    Registration registration{.cause = causeIn(call.request)};
    if (call.launch.step != 0) {
        registration.candidate.step = call.launch.step;
        registration.lineage =
            callOnMainThread([&] { return lineageOf(storage, storage.runs.step(call.launch.step)); });
    }
    const ModelVersion version =
        uploadModel(call.service, withCamelKeys(call.request.json()), registration, call.launch.ofStep());
    call.link = "models/" + version.reference();
    return call.operation("UploadModelResponse", {{"model", call.nameOf("models", version.name)},
                                                  {"modelVersionId", toText(version.version)}});
}

Json modelList(const Call& call)
{
    static const QRegularExpression id(R"(\A[\w-]+\z)");
    std::vector<Json> views;
    for (const auto& model : call.ask(api::listModels)) {
        // The SDK cannot name any other.
        if (model.versions > 0 && id.match(QString::fromStdString(model.name)).hasMatch())
            views.push_back(viewOfModel(call, model.name));
    }
    std::ranges::stable_sort(views, std::greater(),
                             [](const Json& view) { return textAt(view, "createTime"); });
    return call.listing("models", std::move(views));
}

Json versionList(const Call& call)
{
    const api::RegisteredModel model = call.ask(api::getModel, {split(call.part(), '@').front()});
    std::vector<Json> views;
    for (const auto& version : call.ask(api::listVersions, {.name = model.name, .sort = "version"}))
        views.push_back(modelView(call, model, version, true));
    return call.listing("models", std::move(views));
}

Json mergeAliases(const Call& call)
{
    Storage& storage = call.service.storage;
    const ModelVersion version = versionNamed(storage, call.part());
    const Strings aliases = call.request.json().value("versionAliases", Strings());
    const ChangeCause cause = causeIn(call.request);
    callOnMainThread([&] {
        storage.database.transaction([&] {
            for (const auto& alias : aliases) {
                if (alias.starts_with('-') && contains(version.aliases, alias.substr(1)) &&
                    !contains(aliases, alias.substr(1)))
                    storage.registry.removeAlias(version.name, alias.substr(1), cause);
                else if (!alias.starts_with('-') && !contains(aliases, "-" + alias))
                    moveAlias(storage, call.service.events, version.reference(), alias, cause);
            }
        });
        call.service.events.modelsChanged();
    });
    return viewOfModel(call, version.reference());
}

Json updateModel(const Call& call)
{
    const Json changes = call.request.json();
    const ModelVersion version = versionNamed(call.service.storage, call.part());
    for (const auto& field : split(call.request.text("updateMask"), ',')) {
        if (field == "displayName") {
            call.resources.save({"models", version.name, picked(changes, {field})});
        } else if (field == "description") {
            call.ask(api::describeModel, {version.name, {.description = textAt(changes, field)}});
        } else if (field == "versionDescription") {
            call.ask(api::describeVersion, {version.reference(), {.description = textAt(changes, field)}});
        } else if (field == "labels") {
            auto labels = changes.value(field, std::map<std::string, Json>());
            for (const auto& [key, value] : version.labels.items())
                labels.emplace(key, nullptr);
            call.ask(api::describeVersion, {version.reference(), {.labels = labels}});
        } else {
            throw Unsupported(phrase("A model's %1 cannot be changed. Upload a new version.", field));
        }
    }
    return viewOfModel(call, call.part());
}

// On Vertex AI only a deployment protects a version, and an alias does not.
Json deleteModelOrVersion(const Call& call)
{
    Storage& storage = call.service.storage;
    const bool whole = call.part(1).empty();
    const ModelVersion version = versionNamed(storage, call.part());
    for (const auto& endpoint : call.resources.all(kEndpoints)) {
        for (const auto& deployed : member(endpoint.body, "deployedModels")) {
            const std::string model = textAt(deployed, "model");
            const bool isIdle = countAt(member(endpoint.body, "trafficSplit"), textAt(deployed, "id")) == 0;
            if (isIdle && (whole ? model.starts_with(version.name + "@") : model == version.reference()))
                throw badInput(
                    phrase("%1 is deployed at the endpoint %2. Undeploy it first.", model, endpoint.id));
        }
    }
    const ChangeCause cause = causeIn(call.request);
    callOnMainThread([&] {
        Registry& registry = storage.registry;
        storage.database.transaction([&] {
            for (const auto& [alias, holder] : registry.model(version.name).aliases) {
                const bool isFollowed = std::ranges::any_of(
                    call.service.endpoints.names(), [&, &name = alias](const std::string& endpoint) {
                        return EndpointState::read(storage.database, endpoint)
                            .value_or(EndpointState())
                            .follows(phrase("%1@%2", version.name, name));
                    });
                if (alias != kDefaultAlias && !isFollowed && (whole || holder == version.version))
                    registry.removeAlias(version.name, alias, cause);
            }
            if (whole) {
                registry.removeModel(version.name, cause);
                CloudStore(storage.database).remove("models", version.name);
            } else {
                registry.remove(registry.resolve(version.reference()), cause);
            }
        });
        call.service.events.modelsChanged();
    });
    return call.operation();
}

std::string evaluationsOf(const std::string& version)
{
    return phrase("models/%1/evaluations", version);
}

// Those that were imported, and then the registry's own.
std::vector<Json> evaluationViews(const Call& call)
{
    const api::VersionDetails version = call.ask(api::getVersion, {call.part()});
    const std::string collection = evaluationsOf(version.summary.reference());
    auto evaluations = call.resources.all(collection);
    for (const auto& own : version.evaluations)
        evaluations.push_back(
            {collection, own.digest.substr(0, 16), {{"metrics", api::encode(own.metrics)}}, {}, own.created});
    std::vector<Json> views;
    for (const auto& evaluation : evaluations)
        views.emplace_back(evaluation.body)
            .update({{"name", call.nameOf(collection, evaluation.id)},
                     {"createTime", timestamp(evaluation.created)}});
    return views;
}

Json getEvaluation(const Call& call)
{
    for (const auto& view : evaluationViews(call)) {
        if (lastPart(textAt(view, "name")) == call.part(1))
            return view;
    }
    throw Error(ErrorCode::NotFound, phrase("The model has no evaluation '%1'.", shortened(call.part(1))));
}

Json importEvaluation(const Call& call)
{
    Storage& storage = call.service.storage;
    const ModelVersion version = versionNamed(storage, call.part());
    Json evaluation = picked(member(call.request.json(), "modelEvaluation"),
                             {"displayName", "metricsSchemaUri", "metrics", "metadata", "sliceDimensions"});
    Registration registration{{.name = version.name, .digest = version.digest}, causeIn(call.request)};
    for (const auto& [name, value] : member(evaluation, "metrics").items()) {
        if (value.is_number() && !version.metrics.contains(name))
            registration.candidate.metrics[name] = value;
    }
    checkedMetrics(registration.candidate.metrics);
    callOnMainThread([&] { return registerVersion(storage, call.service.events, registration); });
    const CloudResource stored =
        call.resources.save({evaluationsOf(version.reference()), newNumericId(), evaluation});
    evaluation.update(
        {{"name", call.nameOf(stored.collection, stored.id)}, {"createTime", timestamp(stored.created)}});
    return evaluation;
}

} // namespace

Routes modelServiceRoutes(Service& service)
{
    const std::string model = "models/([^:/]+)";
    return {
        vertexRoute(service, "POST", "models:upload", Role::Runner, uploadRoute),
        vertexRoute(service, "GET", "models", Role::Viewer, modelList),
        vertexRoute(service, "GET", model, Role::Viewer,
                    [](const Call& call) { return viewOfModel(call, call.part()); }),
        vertexRoute(service, "GET", model + ":listVersions", Role::Viewer, versionList),
        vertexRoute(service, "POST", model + ":mergeVersionAliases", Role::Runner, mergeAliases),
        vertexRoute(service, "PATCH", model, Role::Runner, updateModel),
        vertexRoute(service, "DELETE", model + "(:deleteVersion)?", Role::Promoter, deleteModelOrVersion),
        vertexRoute(service, "GET", model + "/evaluations", Role::Viewer,
                    [](const Call& call) { return call.listing("modelEvaluations", evaluationViews(call)); }),
        vertexRoute(service, "GET", model + "/evaluations/([^/]+)", Role::Viewer, getEvaluation),
        vertexRoute(service, "POST", model + "/evaluations:import", Role::Runner, importEvaluation),
    };
}

} // namespace trainyard::vertex
