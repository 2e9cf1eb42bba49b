#include "features/triggers/trigger_views.h"

#include "features/triggers/dispatcher.h"
#include "pipeline/triggers/schedule.h"
#include "scheduler/scheduler.h"

namespace trainyard {
namespace {

void describeSource(const TriggerRecord& record, double now, Json& view)
{
    const Trigger trigger = Trigger::fromJson(record.definition);
    view["summary"] = triggerKind(trigger.kind).describe(trigger.source);
    if (trigger.kind == "schedule" && !record.paused) {
        view["next"] = Schedule(plainText(trigger.source.at("cron")), trigger.source.at("zone"))
                           .upcoming(std::max(now, record.cursor.get<double>()));
    }
}

} // namespace

Json triggerView(TriggerDispatcher& triggers, RunStore& runs, const EngineInfo& engine,
                 const TriggerRecord& record)
{
    TriggerStore& store = triggers.store();
    const auto last = store.history(record.id, 1);
    Json view = record.definition;
    view.update({{"id", record.id},
                 {"paused", record.paused},
                 {"created", record.created},
                 {"summary", ""},
                 {"next", Json::array()},
                 {"problem", triggers.problemOf(record.id)},
                 {"waiting", store.count(record.id, FiringState::Waiting)},
                 {"failed", store.count(record.id, FiringState::Failed)},
                 {"last", last.empty() ? Json() : firingView(runs, last.front())}});
    if (view.at("kind") == "webhook")
        view["url"] = phrase("%1/api/v1/hooks/%2", engine.url, record.id);
    try {
        describeSource(record, triggers.time(), view);
    } catch (const Error& error) {
        view["problem"] = error.what();
    }
    return view;
}

Json firingView(RunStore& runs, const Firing& firing)
{
    const auto run = runs.findRun(firing.run);
    const bool hasRun = firing.state == FiringState::Waiting || firing.state == FiringState::Started;
    return {{"id", firing.id},
            {"time", firing.time},
            {"event", firing.event},
            {"values", firing.values},
            {"state", firingStateName(firing.state)},
            {"reason", run ? run->reason : firing.reason},
            {"run", hasRun ? Json(firing.run) : Json()},
            {"run_state", run ? Json(stateName(run->state)) : Json()}};
}

} // namespace trainyard
