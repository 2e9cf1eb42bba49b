#include "base/clock.h"
#include "features/endpoints/endpoint_calls.h"
#include "features/endpoints/endpoint_change.h"
#include "features/vertex/machines.h"
#include "features/vertex/models.h"
#include "features/vertex/runs.h"
#include "features/vertex/serving.h"
#include "pipeline/endpoint_options.h"

#include <set>

// Vertex AI's endpoint and prediction services. An endpoint there may be empty, and may hold models without
// traffic, so its resource lists what is deployed. The engine's endpoint of the same name exists while any
// has traffic.
namespace trainyard::vertex {
namespace {

using Percents = std::map<std::string, int>; // by NAME@VERSION

Percents percentsIn(const Json& endpoint)
{
    Percents percents;
    for (const auto& deployed : member(endpoint, "deployedModels")) {
        if (const auto percent = countAt(member(endpoint, "trafficSplit"), textAt(deployed, "id"));
            percent != 0)
            percents[textAt(deployed, "model")] += static_cast<int>(percent);
    }
    return percents;
}

Percents percentsServed(const Call& call, const std::string& name)
{
    Storage& storage = call.service.storage;
    return callOnMainThread([&] {
        Percents percents;
        const auto state = EndpointState::read(storage.database, name);
        for (const auto& share : state ? state->traffic() : std::vector<api::TrafficShare>()) {
            if (share.percent > 0)
                percents[storage.registry.resolve(share.model).reference()] += share.percent;
        }
        return percents;
    });
}

// What is served is the truth: the window may have changed it, or have made the endpoint.
CloudResource currentEndpoint(const Call& call, const std::string& name)
{
    const Percents served = percentsServed(call, name);
    CloudResource endpoint = served.empty()
                                 ? call.resources.get(kEndpoints, name)
                                 : call.resources.find(kEndpoints, name)
                                       .value_or(CloudResource{kEndpoints, name, {{"displayName", name}}});
    if (percentsIn(endpoint.body) == served)
        return endpoint;
    const Json known = std::exchange(endpoint.body["deployedModels"], Json::array());
    endpoint.body["trafficSplit"] = Json::object();
    for (const auto& [model, percent] : served) {
        const auto earlier = std::ranges::find_if(known, [&, &wanted = model](const Json& deployed) {
            return textAt(deployed, "model") == wanted;
        });
        const Json deployed =
            earlier != known.end()
                ? *earlier
                : Json{{"id", toText(std::stoul(digestOf(model).substr(0, 8), nullptr, 16))},
                       {"model", model}};
        endpoint.body["deployedModels"].push_back(deployed);
        endpoint.body["trafficSplit"][textAt(deployed, "id")] = percent;
    }
    return endpoint;
}

Json deployedView(const Call& call, Json deployed)
{
    const Strings parts = split(textAt(deployed, "model"), '@');
    deployed.update({{"model", call.nameOf("models", parts.front())}, {"modelVersionId", parts.back()}});
    return deployed;
}

Json endpointView(const Call& call, const CloudResource& endpoint)
{
    Json view = endpoint.body;
    view.update({{"name", call.nameOf(kEndpoints, endpoint.id)},
                 {"createTime", timestamp(std::max(1.0, endpoint.created))},
                 {"updateTime", timestamp(std::max(1.0, endpoint.created))},
                 {"deployedModels", Json::array()}});
    for (const auto& deployed : member(endpoint.body, "deployedModels"))
        view["deployedModels"].push_back(deployedView(call, deployed));
    return view;
}

std::map<std::string, Json> settingsOfDeployed(Call& call, const Json& deployed)
{
    Storage& storage = call.service.storage;
    const ModelVersion version = versionNamed(storage, textAt(deployed, "model"));
    if (call.launch.ofStep())
        callOnMainThread([&] { storage.registry.requireNotBlocked(version); });
    auto settings = serverSettings(storage, version, call.launch.settings.noContainers);
    const Json& resources = member(deployed, deployed.contains("automaticResources") ? "automaticResources"
                                                                                     : "dedicatedResources");
    if (resources.empty())
        return settings;
    const Machine here = thisMachine(call);
    const auto least = countAt(resources, "minReplicaCount", 1);
    if (least > here.cpus)
        call.notes.push_back(
            phrase("The model asks for %1 replicas, and gets %2, one for each of this machine's CPUs.", least,
                   here.cpus));
    const std::int64_t most = std::min(here.cpus, 64);
    settings["min_replicas"] = std::clamp<std::int64_t>(least, 0, most);
    settings["max_replicas"] =
        std::clamp<std::int64_t>(std::max(least, countAt(resources, "maxReplicaCount")), 1, most);
    settings["gpu"] = machineFor(call.resources, member(resources, "machineSpec")).gpus > 0 &&
                      here.gpus > 0 && !settings.at("command").is_null();
    return settings;
}

void checkSplit(const Json& endpoint)
{
    std::int64_t total = 0;
    for (const auto& [id, percent] : member(endpoint, "trafficSplit").items()) {
        if (std::ranges::none_of(member(endpoint, "deployedModels"), [&, &wanted = id](const Json& deployed) {
                return textAt(deployed, "id") == wanted;
            }))
            throw badInput(phrase("The traffic split names '%1', which is not the id of a deployed model.",
                                  shortened(id)));
        total += countAt(endpoint.at("trafficSplit"), id);
    }
    if (total != 100 && total != 0)
        throw badInput(phrase("The traffic split adds up to %1, not to 100.", total));
}

// Serves the changed endpoint, and stores it once that has succeeded.
void applyTraffic(Call& call, const CloudResource& endpoint)
{
    checkSplit(endpoint.body);
    const Percents wanted = percentsIn(endpoint.body);
    const Percents served = percentsServed(call, endpoint.id);
    if (wanted.empty() && !served.empty())
        call.ask(api::deleteEndpoint, {endpoint.id});
    if (!wanted.empty() && wanted != served) {
        api::DeployRequest request{.traffic = std::vector<api::TrafficShare>(),
                                   .path = environmentOf(call).at("PATH"),
                                   .newContract = true};
        for (const auto& [model, percent] : wanted) {
            request.traffic->push_back({model, percent});
            request.newContract = request.newContract && !served.contains(model);
        }
        std::set<Json> servers;
        for (const auto& deployed : endpoint.body.at("deployedModels")) {
            if (!wanted.contains(textAt(deployed, "model")))
                continue;
            request.settings = settingsOfDeployed(call, deployed);
            servers.insert(picked(request.settings, {"image", "command", "predict_route"}));
        }
        if (servers.size() > 1)
            throw Unsupported("Models that share an endpoint's traffic need the same serving image and "
                              "command. Give each an endpoint of its own.");
        call.ask(api::deployEndpoint, {endpoint.id, request});
    }
    call.resources.save(endpoint);
}

// Two changes to one endpoint must not both start from what it was.
std::unique_lock<std::mutex> lockEndpoint(const std::string& name)
{
    static std::array<std::mutex, 16> mutexes;
    return std::unique_lock(mutexes.at(std::hash<std::string>()(name) % mutexes.size()));
}

Json createEndpoint(Call& call)
{
    const Json body = withCamelKeys(call.request.json());
    if (!textAt(body, "network").empty() ||
        at(body, "privateServiceConnectConfig.enablePrivateServiceConnect") == true)
        throw Unsupported("Use aiplatform.Endpoint. It already listens on this machine alone.");
    const auto lock = lockEndpoint({});
    const auto isTaken = [&](const std::string& name) {
        return call.resources.find(kEndpoints, name) || !percentsServed(call, name).empty();
    };
    const std::string wanted = call.request.text("endpointId");
    if (const auto fault = wanted.empty() ? std::nullopt : endpointNameFault(wanted))
        throw badInput(*fault);
    if (!wanted.empty() && isTaken(wanted))
        throw Error(ErrorCode::Conflict, phrase("The endpoint '%1' exists already.", wanted));
    const std::string id = wanted.empty() ? idFrom(textAt(body, "displayName"), isTaken) : wanted;
    return call.operation(
        "Endpoint",
        endpointView(call, call.resources.save(
                               {kEndpoints, id, picked(body, {"displayName", "description", "labels"})})));
}

Json endpointList(const Call& call)
{
    Strings names;
    for (const auto& endpoint : call.resources.all(kEndpoints))
        names.push_back(endpoint.id);
    std::ranges::copy_if(callOnMainThread([&] { return call.service.endpoints.names(); }),
                         std::back_inserter(names),
                         [&](const std::string& name) { return !contains(names, name); });
    std::vector<Json> views;
    views.reserve(names.size());
    for (const auto& name : names)
        views.push_back(endpointView(call, currentEndpoint(call, name)));
    return call.listing(kEndpoints, std::move(views));
}

Json updateEndpoint(Call& call)
{
    const auto lock = lockEndpoint(call.part());
    CloudResource endpoint = currentEndpoint(call, call.part());
    const Json changes = call.request.json();
    for (const auto& field : split(call.request.text("updateMask"), ',')) {
        if (!contains(Strings{"displayName", "description", "labels", "trafficSplit"}, field))
            throw Unsupported(phrase(
                "An endpoint's %1 cannot be changed. `trainyard endpoints deploy` has its settings.", field));
        endpoint.body.erase(field);
        endpoint.body.update(picked(changes, {field}));
    }
    applyTraffic(call, endpoint);
    return endpointView(call, endpoint);
}

Json deployModel(Call& call)
{
    const Json body = withCamelKeys(call.request.json());
    const auto lock = lockEndpoint(call.part());
    CloudResource endpoint = currentEndpoint(call, call.part());
    const std::string id = newNumericId();
    Json deployed =
        picked(body.at("deployedModel"), {"displayName", "dedicatedResources", "automaticResources"});
    deployed.update(
        {{"id", id},
         {"model", versionNamed(call.service.storage, textAt(body, "deployedModel.model")).reference()},
         {"createTime", timestamp(now())}});
    // Also one that gets no traffic yet is refused now if it cannot be served.
    settingsOfDeployed(call, deployed);
    call.notes.clear();
    endpoint.body["deployedModels"].push_back(deployed);
    if (Json split = member(body, "trafficSplit"); !split.empty()) {
        split[id] = split.value("0", Json(0));
        split.erase("0");
        endpoint.body["trafficSplit"] = split;
    }
    applyTraffic(call, endpoint);
    call.link = "endpoints/" + endpoint.id;
    return call.operation("DeployModelResponse", {{"deployedModel", deployedView(call, deployed)}});
}

Json undeployModel(Call& call)
{
    const Json body = withCamelKeys(call.request.json());
    const auto lock = lockEndpoint(call.part());
    CloudResource endpoint = currentEndpoint(call, call.part());
    const std::string id = textAt(body, "deployedModelId");
    auto remaining = endpoint.body.value("deployedModels", std::vector<Json>());
    if (std::erase_if(remaining, [&](const Json& deployed) { return textAt(deployed, "id") == id; }) == 0)
        throw Error(ErrorCode::NotFound, phrase("The endpoint has no deployed model '%1'.", shortened(id)));
    endpoint.body["deployedModels"] = remaining;
    Json split = member(body, "trafficSplit").empty() ? endpoint.body.value("trafficSplit", Json::object())
                                                      : body.at("trafficSplit");
    split.erase(id);
    endpoint.body["trafficSplit"] = split;
    applyTraffic(call, endpoint);
    return call.operation("UndeployModelResponse");
}

Json removeEndpoint(const Call& call)
{
    const auto lock = lockEndpoint(call.part());
    const CloudResource endpoint = currentEndpoint(call, call.part());
    if (!member(endpoint.body, "deployedModels").empty())
        throw badInput(
            "The endpoint still has deployed models. Undeploy them, or delete it with force=True.");
    call.resources.remove(endpoint);
    return call.operation();
}

Response predictRoute(const Call& call)
{
    const CloudResource endpoint = currentEndpoint(call, call.part());
    if (percentsIn(endpoint.body).empty())
        throw badInput("No model of the endpoint has traffic. Deploy one first.");
    Response response(Json::object());
    Answered predictions;
    const EndpointConfig config = configOf(call.service.endpoints, endpoint.id);
    const bool passesThrough = call.part(1) == "rawPredict" && config.hasOwnServer();
    if (passesThrough) {
        const auto body = call.request.saveBody(call.service.storage.workspace.scratch());
        const RawReply reply =
            forwardRequest(config, replaced(predictPath(endpoint.id), ":predict", ":rawPredict"),
                           call.request.header("Content-Type"), readFile(body->path()));
        response = {reply.contentType, reply.body};
        response.status = reply.status;
        predictions.model = mainModelOf(config).reference();
    } else {
        predictions = predict(call.service, endpoint.id, call.request.json());
    }
    Json answer = deployedView(call, {{"model", predictions.model}});
    for (const auto& deployed : endpoint.body.at("deployedModels")) {
        if (textAt(deployed, "model") == predictions.model &&
            countAt(endpoint.body.at("trafficSplit"), textAt(deployed, "id")) > 0)
            answer["deployedModelId"] = deployed.at("id");
    }
    response.headers = {{"X-Vertex-AI-Deployed-Model-Id", textAt(answer, "deployedModelId")},
                        {"X-Vertex-AI-Model", textAt(answer, "model")},
                        {"X-Vertex-AI-Model-Version-Id", textAt(answer, "modelVersionId")}};
    answer["predictions"] = std::move(predictions.values);
    if (!passesThrough)
        response.body = jsonText(answer);
    return response;
}

} // namespace

Routes endpointServiceRoutes(Service& service)
{
    const std::string endpoint = "endpoints/([^:/]+)";
    return {
        routine(vertexRoute(service, "POST", endpoint + ":(predict|rawPredict)", Role::Runner, predictRoute)),
        vertexRoute(service, "POST", kEndpoints, Role::Promoter, createEndpoint),
        vertexRoute(service, "GET", kEndpoints, Role::Viewer, endpointList),
        vertexRoute(service, "GET", endpoint, Role::Viewer,
                    [](const Call& call) { return endpointView(call, currentEndpoint(call, call.part())); }),
        vertexRoute(service, "PATCH", endpoint, Role::Promoter, updateEndpoint),
        vertexRoute(service, "DELETE", endpoint, Role::Promoter, removeEndpoint),
        vertexRoute(service, "POST", endpoint + ":deployModel", Role::Promoter, deployModel),
        vertexRoute(service, "POST", endpoint + ":undeployModel", Role::Promoter, undeployModel),
    };
}

} // namespace trainyard::vertex
