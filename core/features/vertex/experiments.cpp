#include "features/vertex/experiments.h"

#include "base/clock.h"
#include "base/process_table.h"
#include "contract/tracking.h"
#include "features/registry/registration.h"
#include "features/vertex/pipeline_jobs.h"
#include "scheduler/run_views.h"

// Vertex AI Experiments. The SDK keeps an experiment and each of its runs as a context of the metadata store,
// and sends the whole context with each change. What is new in it goes to a run of the engine's.
namespace trainyard::vertex {
namespace {

constexpr auto kContexts = "metadataStores/default/contexts";
constexpr auto kExperimentRun = "system.ExperimentRun";
constexpr auto kPipelineRun = "system.PipelineRun";
constexpr auto kLastOfSeries = "_time_series";

Json contextView(const Call& call, const CloudResource& context)
{
    Json view = context.body;
    view.update({{"name", call.nameOf(kContexts, context.id)},
                 {"createTime", timestamp(context.created)},
                 {"updateTime", timestamp(context.created)},
                 {"parentContexts", Json::array()}});
    for (const auto& parent : member(context.body, "parentContexts"))
        view["parentContexts"].push_back(call.nameOf(kContexts, parent));
    view.erase("revision");
    return view;
}

// A whole number has passed through a double.
std::string paramText(const Json& value)
{
    return value.is_number() ? numberText(value.get<double>()) : plainText(value);
}

// These two are for the main thread.
void record(const Call& call, CloudResource& context, MetricBatch points, const Json& params)
{
    Service& service = call.service;
    const Request& request = call.request;
    service.outside.heardFrom(context.link,
                              [&] { return processOnLocalPort(request.clientPort, request.serverPort); });
    const Reporter reporter = service.outside.reporterOf(context.link);
    // Vertex AI lets a parameter change, and here the latest attempt's value counts.
    MetricSource revised = reporter.source;
    revised.attempt = context.body["revision"] = context.body.value("revision", 0) + 1;
    for (const auto& [name, value] : params.items())
        service.storage.notes.logParam(revised, name, paramText(value));
    service.ingest.take(reporter, std::move(points));
    publishStep(service.storage, service.events, service.storage.runs.step(reporter.source.step));
}

void takeMetadata(const Call& call, CloudResource& context, Json metadata)
{
    const Json& before = member(context.body, "metadata");
    Json params = Json::object();
    MetricBatch points;
    for (const auto& [name, value] : metadata["_params"].items()) {
        if (value.is_string())
            value = call.service.ingest.secrets().masked(call.launch.run, name, plainText(value));
        if (member(member(before, "_params"), name) != value)
            params[name] = value;
    }
    for (const auto& [name, value] : member(metadata, "_metrics").items()) {
        if (value.is_number() && member(member(before, "_metrics"), name) != value)
            points.add(name, {MetricBatch::kNextStep, now(), value.get<double>()});
    }
    const std::string state = textAt(metadata, "_state");
    const bool changesState = state != textAt(before, "_state");
    if (before.contains(kLastOfSeries))
        metadata[kLastOfSeries] = before.at(kLastOfSeries);
    context.body["metadata"] = std::move(metadata);
    record(call, context, std::move(points), params);
    const State own = state == "COMPLETE"    ? State::Succeeded
                      : state == "FAILED"    ? State::Failed
                      : state == "CANCELLED" ? State::Cancelled
                                             : State::Running;
    if (changesState)
        call.service.outside.setState(context.link, own,
                                      own == State::Failed ? "the script reported a failure" : "",
                                      own == State::Running ? 0 : now());
}

// Reads, changes and stores it in one turn of the main thread, since a job's replicas may log together.
CloudResource changeContext(const Call& call, const std::string& id,
                            const std::function<void(CloudResource&)>& change)
{
    Database& database = call.service.storage.database;
    return callOnMainThread([&] {
        auto context = CloudStore(database).find(kContexts, id);
        if (!context)
            throw Error(ErrorCode::NotFound, phrase("There is no experiment or run '%1'.", shortened(id)));
        database.transaction([&] {
            change(*context);
            CloudStore(database).save(*context);
        });
        return *context;
    });
}

// A run that was deleted in the window is gone for the SDK too.
bool isLive(const Call& call, const CloudResource& context)
{
    return context.link.empty() ||
           callOnMainThread([&] { return call.service.storage.runs.findRun(context.link).has_value(); });
}

CloudResource addContext(Call& call, const std::string& id, const Json& body)
{
    if (const auto holder = call.resources.find(kContexts, id); holder && isLive(call, *holder))
        throw Error(ErrorCode::Conflict,
                    phrase("'%1' exists already. To go on with a run, start it with resume=True.", id));
    CloudResource context{kContexts, id,
                          picked(body, {"displayName", "description", "schemaTitle", "schemaVersion",
                                        "metadata", "labels", "parentContexts"})};
    if (textAt(body, "schemaTitle") != kExperimentRun)
        return call.resources.save(context);
    // The id is the experiment's, a hyphen, and the run's name.
    const std::string name = textAt(body, "displayName");
    const RunRecord run{.id = randomHex(32),
                        .pipeline = id.substr(0, id.size() - std::min(id.size(), name.size() + 1)),
                        .started = now(),
                        .source = "vertex",
                        .project = projectOf(call)};
    context.link = callOnMainThread([&] { return call.service.outside.create(run).id; });
    call.ask(api::relabelRun, {context.link, {.name = name}});
    context.body.erase("metadata");
    call.resources.save(context);
    return changeContext(
        call, id, [&](CloudResource& stored) { takeMetadata(call, stored, member(body, "metadata")); });
}

Json getContext(const Call& call)
{
    const CloudResource context = call.resources.get(kContexts, call.part());
    if (!isLive(call, context))
        throw Error(ErrorCode::NotFound, "The run has been deleted.");
    return contextView(call, context);
}

Json contextList(const Call& call)
{
    std::vector<Json> views;
    for (const auto& context : call.resources.all(kContexts)) {
        if (isLive(call, context))
            views.push_back(contextView(call, context));
    }
    return call.listing("contexts", std::move(views));
}

Json updateContext(const Call& call)
{
    const Json changes = call.request.json();
    return contextView(call, changeContext(call, call.part(), [&](CloudResource& context) {
                           context.body.update(picked(changes, {"description", "labels"}));
                           // Another process may have logged since this one read the context.
                           Json metadata = context.body.value("metadata", Json::object());
                           metadata.merge_patch(changes.value("metadata", Json::object()));
                           if (textAt(context.body, "schemaTitle") == kExperimentRun)
                               takeMetadata(call, context, std::move(metadata));
                           else
                               context.body["metadata"] = std::move(metadata);
                       }));
}

Json logSeries(const Call& call)
{
    const Json point = call.request.json();
    changeContext(call, call.part(), [&](CloudResource& context) {
        MetricBatch points;
        const Json metrics = checkedMetrics(member(point, "metrics"));
        for (const auto& [name, text] : metrics.items()) {
            points.add(name,
                       {member(point, "step").is_null() ? MetricBatch::kNextStep : countAt(point, "step"),
                        member(point, "time").is_number() ? point.at("time").get<double>() : now(),
                        decodeNumber(text)});
            context.body["metadata"][kLastOfSeries][name] = text;
        }
        record(call, context, std::move(points), {});
    });
    return Json::object();
}

Json addChildren(const Call& call)
{
    for (const auto& name : call.request.json().value("childContexts", Strings())) {
        const std::string id = lastPart(name);
        if (!call.resources.find(kContexts, id))
            call.resources.save({kContexts,
                                 id,
                                 {{"displayName", id}, {"schemaTitle", kPipelineRun}},
                                 call.resources.get(kPipelineJobs, id).link});
        changeContext(call, id, [&](CloudResource& child) {
            if (!contains(child.body["parentContexts"], call.part()))
                child.body["parentContexts"].push_back(call.part());
        });
    }
    return Json::object();
}

Json removeContext(const Call& call)
{
    const CloudResource context = call.resources.get(kContexts, call.part());
    if (textAt(context.body, "schemaTitle") == kExperimentRun && isLive(call, context)) {
        call.ask(api::cancelRun, {context.link});
        call.ask(api::deleteRun, {context.link});
    }
    call.resources.remove(context);
    return call.operation();
}

// A pipeline job in an experiment has its parameters in an execution, and its metrics in an artifact.
Json pipelineRecords(const Call& call)
{
    std::vector<Json> views;
    for (const auto& context : call.resources.all(kContexts)) {
        const auto run = textAt(context.body, "schemaTitle") == kPipelineRun
                             ? call.lookUp(api::getRun, {context.link})
                             : std::nullopt;
        if (!run)
            continue;
        Json view = {{"name", call.nameOf("metadataStores/default/" + call.part(), context.id)},
                     {"_context", context.id},
                     {"schemaTitle", "system.Metrics"},
                     {"metadata", loggedMetrics(*run)}};
        if (call.part() == "executions") {
            view.update({{"schemaTitle", "system.Run"},
                         {"metadata", Json::object()},
                         {"state", run->state == State::Succeeded ? "COMPLETE"
                                   : !run->ended                  ? "RUNNING"
                                                                  : stateOf(*run, "")}});
            for (const auto& [name, value] : run->params.items())
                view["metadata"]["input:" + name] = value;
        }
        views.push_back(std::move(view));
    }
    return call.listing(call.part(), std::move(views));
}

} // namespace

std::string openExperimentRun(Call& call, const std::string& experiment, const std::string& name)
{
    const Json body = {
        {"displayName", name},
        {"schemaTitle", kExperimentRun},
        {"parentContexts", {call.resources.get(kContexts, experiment).id}},
        {"metadata", {{"_params", Json::object()}, {"_metrics", Json::object()}, {"_state", "RUNNING"}}}};
    return call.nameOf(kContexts, addContext(call, phrase("%1-%2", experiment, name), body).id);
}

Routes metadataRoutes(Service& service)
{
    const std::string context = kContexts + std::string("/([^:/]+)");
    const auto create = [](Call& call) {
        const CloudResource made = addContext(
            call, call.request.query.contains("contextId") ? call.request.text("contextId") : newNumericId(),
            call.request.json());
        return contextView(call, made);
    };
    return {
        vertexRoute(
            service, "GET", "metadataStores/default", Role::Viewer,
            [](const Call& call) { return Json{{"name", call.nameOf("metadataStores", "default")}}; }),
        vertexRoute(service, "POST", kContexts, Role::Runner, create),
        vertexRoute(service, "GET", kContexts, Role::Viewer, contextList),
        vertexRoute(service, "GET", context, Role::Viewer, getContext),
        routine(vertexRoute(service, "PATCH", context, Role::Runner, updateContext)),
        routine(vertexRoute(service, "POST", context + ":logSeries", Role::Runner, logSeries)),
        routine(vertexRoute(service, "POST", context + ":addContextChildren", Role::Runner, addChildren)),
        vertexRoute(service, "DELETE", context, Role::Admin, removeContext),
        vertexRoute(service, "GET", "metadataStores/default/(executions|artifacts)", Role::Viewer,
                    pipelineRecords),
        vertexRoute(service, "GET", "metadataStores/default/(?:executions|artifacts)/[^:/]+", Role::Viewer,
                    [](const Call&) { return failure(404, "The metadata store holds only experiments."); }),
    };
}

} // namespace trainyard::vertex
