#include "features/vertex/schedules.h"

#include "base/clock.h"
#include "features/vertex/feature.h"
#include "features/vertex/pipeline_jobs.h"
#include "pipeline/triggers/schedule.h"
#include "store/trigger_store.h"

namespace trainyard::vertex {
namespace {

fs::path scheduleFile(const Workspace& workspace, const std::string& id)
{
    return workspace.root() / "schedules" / (id + ".json");
}

std::vector<api::Firing> startedBy(const Call& call, const CloudResource& schedule)
{
    auto firings =
        call.lookUp(api::listFirings, {schedule.link, 10'000}).value_or(std::vector<api::Firing>());
    std::erase_if(firings, [](const api::Firing& firing) { return !firing.runState; });
    return firings;
}

Json sourceOf(const Json& schedule, std::size_t startedRuns)
{
    std::string cron = textAt(schedule, "cron");
    std::string zone = "UTC";
    if (cron.starts_with("TZ=") || cron.starts_with("CRON_TZ=")) {
        const auto end = std::min(cron.find(' '), cron.size());
        zone = split(cron.substr(0, end), '=').back();
        cron = trimmed(cron.substr(end));
    }
    Json source = {{"cron", cron},
                   {"zone", zone},
                   {"missed", member(schedule, "catchUp") == true ? "all" : "latest"},
                   {"start", textAt(schedule, "startTime")},
                   {"end", textAt(schedule, "endTime")}};
    if (const auto most = countAt(schedule, "maxRunCount"); most > 0) {
        constexpr std::int64_t kMostCounted = 10'000;
        if (most > kMostCounted)
            throw badInput(
                phrase("max_run_count may be %1 at most. Give an end_time instead.", kMostCounted));
        const Schedule times(source);
        auto last = static_cast<std::int64_t>(now());
        for (auto count = static_cast<std::int64_t>(startedRuns);
             count < most && times.next(last) != Schedule::kNever; ++count)
            last = times.next(last);
        source["end"] = times.text(last);
    }
    return source;
}

std::string overlapOf(const Json& schedule)
{
    if (countAt(schedule, "maxConcurrentActiveRunCount", countAt(schedule, "maxConcurrentRunCount", 1)) > 1)
        return "allow";
    return member(schedule, "allowQueueing") == true ? "queue" : "skip";
}

// Null if its trigger has been deleted.
Json scheduleView(const Call& call, const CloudResource& schedule)
{
    const auto trigger = call.lookUp(api::getTrigger, {schedule.link});
    if (!trigger)
        return {};
    Json view = schedule.body;
    view.update({{"name", call.nameOf(kSchedules, schedule.id)},
                 {"state", trigger->paused         ? "PAUSED"
                           : trigger->next.empty() ? "COMPLETED"
                                                   : "ACTIVE"},
                 {"createTime", timestamp(trigger->created)},
                 {"updateTime", timestamp(trigger->created)},
                 {"startedRunCount", toText(startedBy(call, schedule).size())}});
    if (!trigger->next.empty())
        view["nextRunTime"] = timestamp(static_cast<double>(trigger->next.front().time));
    view["createPipelineJobRequest"]["pipelineJob"]["pipelineSpec"] =
        member(Json::parse(readRange(scheduleFile(call.service.storage.workspace, schedule.id), 0, SIZE_MAX),
                           nullptr, false),
               "pipelineSpec");
    return view;
}

Json createSchedule(Call& call)
{
    Json schedule = call.request.json();
    if (!schedule.contains("createPipelineJobRequest"))
        throw Unsupported("Only a pipeline job can be scheduled.");
    Json& job = schedule["createPipelineJobRequest"]["pipelineJob"];
    NewRun run = runForPipeline(call, job, {});
    run.name = textAt(schedule, "displayName");
    job = withoutSpec(job);
    const api::Trigger trigger = addSchedule(call, run, sourceOf(schedule, 0), overlapOf(schedule), false);
    return scheduleView(call, call.resources.save({kSchedules, trigger.id, schedule, trigger.id}));
}

Json getSchedule(const Call& call)
{
    Json view = scheduleView(call, call.resources.get(kSchedules, call.part()));
    if (view.is_null())
        throw Error(ErrorCode::NotFound, "The schedule's trigger has been deleted.");
    return view;
}

Json listSchedules(const Call& call)
{
    std::vector<Json> views;
    for (const auto& schedule : call.resources.all(kSchedules)) {
        if (Json view = scheduleView(call, schedule); !view.is_null())
            views.push_back(std::move(view));
    }
    return call.listing(kSchedules, std::move(views));
}

Json updateSchedule(const Call& call)
{
    CloudResource schedule = call.resources.get(kSchedules, call.part());
    const Json changes = call.request.json();
    for (const auto& field : split(call.request.text("updateMask"), ',')) {
        if (field.starts_with("createPipelineJobRequest"))
            throw Unsupported("Create a new schedule for the changed pipeline job.");
        schedule.body.merge_patch({{field, member(changes, field)}});
    }
    api::TriggerDefinition definition = call.ask(api::getTrigger, {schedule.link}).definition;
    definition.source = sourceOf(schedule.body, startedBy(call, schedule).size());
    definition.overlap = overlapOf(schedule.body);
    call.ask(api::changeTrigger, {schedule.link, definition});
    return scheduleView(call, call.resources.save(schedule));
}

Json steerSchedule(const Call& call)
{
    call.ask(call.part(1) == "pause" ? api::pauseTrigger : api::resumeTrigger,
             {call.resources.get(kSchedules, call.part()).link});
    return Json::object();
}

} // namespace

api::Trigger addSchedule(Call& call, NewRun run, const Json& source, const std::string& overlap, bool paused)
{
    call.require(api::createTrigger.role);
    const fs::path file = scheduleFile(call.service.storage.workspace, run.id);
    fs::create_directories(file.parent_path());
    run.settings.parent.clear();
    replaceFile(file, pipelineText(run.pipeline, run.settings), 0600);
    api::TriggerDefinition definition{
        .name =
            idFrom(run.name,
                   [&](const std::string& name) { return call.lookUp(api::getTrigger, {name}).has_value(); }),
        .file = file.native(),
        .kind = std::string("schedule"),
        .source = source,
        .overlap = overlap,
        .searchPath = environmentOf(call).at("PATH")};
    try {
        call.link = "triggers/" + run.id;
        return call.ask(api::createTrigger, {{definition, run.id, paused}});
    } catch (const Error&) {
        removeTree(file);
        throw;
    }
}

void removeSchedule(const Call& call, const CloudResource& schedule)
{
    // The trigger's history goes with it.
    adoptScheduledRuns(call);
    call.lookUp(api::deleteTrigger, {schedule.link});
    call.resources.remove(schedule);
    removeTree(scheduleFile(call.service.storage.workspace, schedule.id));
}

void adoptScheduledRuns(const Call& call)
{
    for (const auto& [schedules, runs] :
         {std::pair(kSchedules, kPipelineJobs), {kRecurringRuns, kKubeflowRuns}}) {
        for (const auto& schedule : call.resources.all(schedules)) {
            for (const auto& firing : startedBy(call, schedule)) {
                const std::string id = firing.run.value_or("");
                if (call.resources.find(runs, id))
                    continue;
                const api::Run run = call.ask(api::getRun, {id});
                CloudResource job{runs, id,
                                  picked(schedule.body, {"display_name", "experiment_id", "runtime_config"}),
                                  id, run.started};
                if (schedule.collection == kSchedules) {
                    job.id = phrase("%1-%2", run.pipeline, id);
                    job.body = at(schedule.body, "createPipelineJobRequest.pipelineJob");
                    job.body["scheduleName"] = call.nameOf(kSchedules, schedule.id);
                } else {
                    job.body["recurring_run_id"] = schedule.id;
                }
                call.resources.save(job);
            }
        }
    }
}

Routes scheduleRoutes(Service& service)
{
    return {
        vertexRoute(service, "POST", kSchedules, Role::Admin, createSchedule),
        vertexRoute(service, "GET", kSchedules, Role::Viewer, listSchedules),
        vertexRoute(service, "GET", "schedules/([^/]+)", Role::Viewer, getSchedule),
        vertexRoute(service, "PATCH", "schedules/([^/]+)", Role::Admin, updateSchedule),
        vertexRoute(service, "POST", "schedules/([^/]+):(pause|resume)", Role::Runner, steerSchedule),
        vertexRoute(service, "DELETE", "schedules/([^/]+)", Role::Admin,
                    [](const Call& call) {
                        removeSchedule(call, call.resources.get(kSchedules, call.part()));
                        return call.operation();
                    }),
    };
}

} // namespace trainyard::vertex

void trainyard::followMovedWorkspace(Storage& storage)
{
    TriggerStore triggers(storage.database);
    for (auto& trigger : triggers.all()) {
        const std::string stored = plainText(member(trigger.definition, "file"));
        const fs::path file = vertex::scheduleFile(storage.workspace, trigger.id);
        if (stored == file.native() || !stored.ends_with("/schedules/" + file.filename().native()))
            continue;
        trigger.definition.update({{"file", file}, {"caller_folder", file.parent_path()}});
        triggers.save(trigger);
    }
}
