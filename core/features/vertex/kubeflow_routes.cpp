#include "contract/tracking.h"
#include "features/vertex/kubeflow_lists.h"
#include "features/vertex/pipeline_jobs.h"
#include "features/vertex/schedules.h"
#include "pipeline/importers/kfp/kfp_file.h"

// The API of Kubeflow Pipelines 2, as kfp.Client calls it.
namespace trainyard::vertex {
namespace {

constexpr auto kExperiments = "kubeflowExperiments";
constexpr auto kPipelines = "kubeflowPipelines";

std::string versionsOf(const std::string& pipeline)
{
    return phrase("%1/%2/versions", kPipelines, pipeline);
}

std::string asUuid(const std::string& digits)
{
    return phrase("%1-%2-%3-%4-%5", digits.substr(0, 8), digits.substr(8, 4), digits.substr(12, 4),
                  digits.substr(16, 4), digits.substr(20));
}

Json plainView(const CloudResource& resource, const std::string& idField)
{
    Json view = resource.body;
    view.update({{idField, resource.id}, {"created_at", timestamp(resource.created)}});
    return view;
}

std::vector<Json> viewsOf(const Call& call, const std::string& collection,
                          const std::function<Json(const CloudResource&)>& view)
{
    std::vector<Json> views;
    std::ranges::transform(call.resources.all(collection), std::back_inserter(views), view);
    return views;
}

CloudResource addNamed(const Call& call, const std::string& collection, Json body)
{
    const std::string name = textAt(body, "display_name");
    for (const auto& other : call.resources.all(collection)) {
        if (textAt(other.body, "display_name") == name)
            throw Error(ErrorCode::Conflict, phrase("The name '%1' exists already.", shortened(name)));
    }
    body["name"] = name;
    body["storage_state"] = "AVAILABLE";
    return call.resources.save({collection, asUuid(randomHex(32)), body});
}

// As a run's request has it.
Json uploadedSpec(const Call& call)
{
    const auto file = call.request.saveBody(call.service.storage.workspace.scratch());
    Problems problems;
    std::vector<YamlNode> further;
    const auto first = parseYaml(readRange(file->path(), 0, kMaxPipelineBytes + 1), problems, &further);
    std::vector<const YamlNode*> documents{first ? &*first : nullptr};
    for (const auto& document : further)
        documents.push_back(&document);
    const auto read = first ? kfp::readKfpFile(documents, problems) : std::nullopt;
    if (!read || !problems.empty())
        throw badInput(phrase("Upload the YAML file that kfp 2 has compiled. %1",
                              problems.empty() ? "" : problems.front().message));
    return read->platform.empty() ? read->spec
                                  : Json{{"pipeline_spec", read->spec}, {"platform_spec", read->platform}};
}

Json uploadPipeline(const Call& call)
{
    const Request& request = call.request;
    const Json spec = uploadedSpec(call);
    Json body = {
        {"display_name", request.text(request.text("display_name").empty() ? "name" : "display_name")},
        {"description", request.text("description")}};
    const bool isVersion = !call.part().empty();
    const CloudResource pipeline = isVersion ? call.resources.get(kPipelines, request.text("pipelineid"))
                                             : addNamed(call, kPipelines, body);
    body.update({{"pipeline_id", pipeline.id}, {"pipeline_spec", spec}});
    const CloudResource version = addNamed(call, versionsOf(pipeline.id), body);
    return isVersion ? plainView(version, "pipeline_version_id") : plainView(pipeline, "pipeline_id");
}

Json specFor(const Call& call, const Json& request)
{
    if (request.contains("pipeline_spec"))
        return request.at("pipeline_spec");
    const std::string versions = versionsOf(
        call.resources.get(kPipelines, textAt(request, "pipeline_version_reference.pipeline_id")).id);
    const std::string version = textAt(request, "pipeline_version_reference.pipeline_version_id");
    const auto all =
        version.empty() ? call.resources.all(versions) : std::vector{call.resources.get(versions, version)};
    if (all.empty())
        throw badInput("The pipeline has no version.");
    return all.front().body.at("pipeline_spec");
}

NewRun runForKubeflow(const Call& call, const Json& request)
{
    const Json spec = specFor(call, request);
    NewRun run = runForPipeline(call,
                                {{"displayName", member(request, "display_name")},
                                 {"pipelineSpec", spec.value("pipeline_spec", spec)},
                                 {"runtimeConfig",
                                  {{"parameterValues", at(request, "runtime_config.parameters")},
                                   {"gcsOutputDirectory", at(request, "runtime_config.pipeline_root")}}}},
                                {});
    if (spec.contains("platform_spec"))
        run.pipeline["platformSpec"] = spec.at("platform_spec");
    run.settings.kubeflow = true;
    if (const std::string experiment = textAt(request, "experiment_id"); !experiment.empty())
        run.labels = {
            {"experiment", textAt(call.resources.get(kExperiments, experiment).body, "display_name")}};
    return run;
}

std::string kubeflowState(const api::Run& run)
{
    return replaced(replaced(stateOf(run, ""), "CANCELLED", "CANCELED"), "CANCELLING", "CANCELING");
}

// Null if the run has been deleted.
Json kubeflowRunView(const Call& call, const CloudResource& resource)
{
    const auto run = call.lookUp(api::getRun, {resource.link});
    if (!run)
        return {};
    Json view = plainView(resource, "run_id");
    view.emplace("storage_state", "AVAILABLE");
    view.update({{"state", kubeflowState(*run)}, {"error", errorOf(*run)}});
    if (run->ended)
        view["finished_at"] = timestamp(*run->ended);
    for (const auto& [name, step] : run->steps) {
        const std::string state =
            step.state == State::Skipped ? "SKIPPED"
            : step.state == State::Pending
                ? "PENDING"
                : kubeflowState({.state = step.state == State::Cached ? State::Succeeded : step.state});
        view["run_details"]["task_details"].push_back(
            {{"run_id", resource.id}, {"display_name", name}, {"state", state}, {"error", errorOf(step)}});
    }
    return view;
}

Json createKubeflowRun(Call& call)
{
    const Json request = call.request.json();
    NewRun run = runForKubeflow(call, request);
    run.id = randomHex(32);
    run.settings.job = run.name;
    run.settings.uuid = asUuid(run.id);
    start(call, run);
    call.link.clear();
    const Json body = picked(request, {"display_name", "description", "experiment_id", "runtime_config",
                                       "pipeline_version_reference"});
    return kubeflowRunView(call, call.resources.save({kKubeflowRuns, run.settings.uuid, body, run.id}));
}

// Kubeflow's cron starts with the seconds.
std::string cronOf(const Json& trigger)
{
    if (trigger.contains("cron_schedule")) {
        const std::string cron = replaced(textAt(trigger, "cron_schedule.cron"), "?", "*");
        Strings fields = split(cron, ' ');
        std::erase(fields, "");
        if (fields.size() == 6 && fields.front() != "0")
            throw Unsupported("Schedules are kept to the minute. Give 0 as the seconds, which come first.");
        // With five fields, it is the day of the week that Kubeflow leaves out.
        if (fields.size() == 5 && fields.front() == "0")
            fields.emplace_back("*");
        else if (fields.size() == 5)
            throw Unsupported(
                "Kubeflow's cron starts with the seconds. Write six fields, such as 0 30 6 * * *.");
        return fields.size() == 6 ? join({fields.begin() + 1, fields.end()}, " ") : cron;
    }
    const auto seconds = countAt(trigger, "periodic_schedule.interval_second");
    if (seconds >= 60 && seconds % 60 == 0 && 3600 % seconds == 0)
        return seconds == 3600 ? "0 * * * *" : phrase("*/%1 * * * *", seconds / 60);
    if (seconds >= 3600 && seconds % 3600 == 0 && 86'400 % seconds == 0)
        return seconds == 86'400 ? "0 0 * * *" : phrase("0 */%1 * * *", seconds / 3600);
    if (seconds == std::int64_t{7} * 86'400)
        return "@weekly";
    throw Unsupported("An interval must divide an hour into minutes or a day into hours, or be a week. Give "
                      "a cron_expression.");
}

Json recurringView(const Call& call, const CloudResource& resource)
{
    const auto trigger = call.lookUp(api::getTrigger, {resource.link});
    if (!trigger)
        return {};
    Json view = plainView(resource, "recurring_run_id");
    view.update({{"mode", trigger->paused ? "DISABLE" : "ENABLE"},
                 {"status", trigger->paused ? "DISABLED" : "ENABLED"}});
    return view;
}

Json createRecurringRun(Call& call)
{
    Json request = call.request.json();
    const Json& trigger = request.at("trigger");
    const Json& times =
        member(trigger, trigger.contains("cron_schedule") ? "cron_schedule" : "periodic_schedule");
    const Json source = {{"cron", cronOf(trigger)},
                         {"zone", "UTC"},
                         {"missed", member(request, "no_catchup") == true ? "latest" : "all"},
                         {"start", textAt(times, "start_time")},
                         {"end", textAt(times, "end_time")}};
    const std::string id = addSchedule(call, runForKubeflow(call, request), source,
                                       countAt(request, "max_concurrency", 1) > 1 ? "allow" : "queue",
                                       textAt(request, "mode") == "DISABLE")
                               .id;
    call.link.clear();
    request.erase("pipeline_spec");
    return recurringView(call, call.resources.save({kRecurringRuns, id, request, id}));
}

Json existing(Json view)
{
    if (view.is_null())
        throw Error(ErrorCode::NotFound, "It has been deleted.");
    return view;
}

// Changes whose answer is empty.
Json steer(const Call& call)
{
    const std::string kind = call.part();
    const std::string verb = call.part(2);
    CloudResource resource = call.resources.get(kind == "runs"          ? kKubeflowRuns
                                                : kind == "experiments" ? kExperiments
                                                                        : kRecurringRuns,
                                                call.part(1));
    if (verb == "terminate") {
        call.ask(api::cancelRun, {resource.link});
    } else if (verb == "enable" || verb == "disable") {
        call.ask(verb == "enable" ? api::resumeTrigger : api::pauseTrigger, {resource.link});
    } else {
        resource.body["storage_state"] = verb == "archive" ? "ARCHIVED" : "AVAILABLE";
        call.resources.save(resource);
    }
    return Json::object();
}

Json removeNamed(const Call& call)
{
    const std::string kind = call.part();
    const std::string id = call.part(1);
    if (kind == "recurringruns") {
        removeSchedule(call, call.resources.get(kRecurringRuns, id));
    } else if (kind == "runs") {
        call.lookUp(api::deleteRun, {call.resources.get(kKubeflowRuns, id).link});
        call.resources.remove(call.resources.get(kKubeflowRuns, id));
    } else if (!call.part(2).empty()) {
        call.resources.remove(call.resources.get(versionsOf(id), call.part(2)));
    } else {
        call.resources.remove(call.resources.get(kind == "pipelines" ? kPipelines : kExperiments, id));
        for (const auto& version : call.resources.all(versionsOf(id)))
            call.resources.remove(version);
    }
    return Json::object();
}

} // namespace

Routes kubeflowRoutes(Service& service)
{
    const auto route = [&](const char* method, const std::string& pattern, Role role,
                           const CallHandler& handler) {
        return cloudRoute(service, method, "apis/v2beta1/" + pattern, role, handler);
    };
    Routes routes = {
        route("GET", "healthz", Role::Viewer, [](const Call&) { return Json{{"multi_user", false}}; }),
        route("POST", "experiments", Role::Runner,
              [](const Call& call) {
                  return plainView(addNamed(call, kExperiments,
                                            picked(call.request.json(), {"display_name", "description"})),
                                   "experiment_id");
              }),
        route("POST", "pipelines/upload(_version)?", Role::Runner, uploadPipeline),
        route("POST", "runs", Role::Runner, createKubeflowRun),
        route("POST", "recurringruns", Role::Admin, createRecurringRun),
        route("POST",
              "(runs|experiments|recurringruns)/([^:/]+):(terminate|enable|disable|archive|unarchive)",
              Role::Runner, steer),
        route("DELETE", "(runs|experiments|recurringruns|pipelines)/([^:/]+)(?:/versions/([^/]+))?",
              Role::Admin, removeNamed),
        route("GET", "pipelines/([^/]+)/versions", Role::Viewer,
              [](const Call& call) {
                  return kubeflowPage(
                      call.request, "pipeline_versions",
                      viewsOf(call, versionsOf(call.part()), [](const CloudResource& version) {
                          return plainView(version, "pipeline_version_id");
                      }));
              }),
        route("GET", "pipelines/([^/]+)/versions/([^/]+)", Role::Viewer,
              [](const Call& call) {
                  return plainView(call.resources.get(versionsOf(call.part()), call.part(1)),
                                   "pipeline_version_id");
              }),
    };
    using View = std::function<Json(const Call&, const CloudResource&)>;
    const auto addReading = [&](const std::string& path, const std::string& field,
                                const std::string& collection, const View& view) {
        routes.push_back(route("GET", path, Role::Viewer, [=](const Call& call) {
            if (collection == kKubeflowRuns)
                adoptScheduledRuns(call);
            return kubeflowPage(call.request, field,
                                viewsOf(call, collection, std::bind_front(view, std::cref(call))));
        }));
        routes.push_back(route("GET", path + "/([^/]+)", Role::Viewer, [=](const Call& call) {
            return existing(view(call, call.resources.get(collection, call.part())));
        }));
    };
    addReading("experiments", "experiments", kExperiments,
               [](const Call&, const CloudResource& one) { return plainView(one, "experiment_id"); });
    addReading("pipelines", "pipelines", kPipelines,
               [](const Call&, const CloudResource& one) { return plainView(one, "pipeline_id"); });
    addReading("runs", "runs", kKubeflowRuns, kubeflowRunView);
    addReading("recurringruns", "recurringRuns", kRecurringRuns, recurringView);
    return routes;
}

} // namespace trainyard::vertex
