#include "features/triggers/trigger_views.h"

#include "features/triggers/dispatcher.h"
#include "pipeline/triggers/schedule.h"
#include "scheduler/scheduler.h"

namespace trainyard {
namespace {

// A definition from a newer version may not decode. It is still listed, so that it can be deleted.
api::TriggerDefinition storedDefinition(const TriggerRecord& record)
{
    try {
        return api::decode<api::TriggerDefinition>(record.definition);
    } catch (const Error&) {
        return {.name = record.name};
    }
}

void describeSource(const TriggerRecord& record, double now, api::Trigger& view)
{
    const Trigger trigger = Trigger::fromJson(record.definition);
    view.summary = triggerKind(trigger.kind).describe(trigger.source);
    if (trigger.kind == "schedule" && !record.paused) {
        view.next = Schedule(trigger.source).upcoming(std::max(now, record.cursor.get<double>()));
    }
}

} // namespace

api::Trigger triggerView(TriggerDispatcher& triggers, RunStore& runs, const EngineInfo& engine,
                         const TriggerRecord& record)
{
    TriggerStore& store = triggers.store();
    api::Trigger view{.id = record.id,
                      .definition = storedDefinition(record),
                      .paused = record.paused,
                      .created = record.created,
                      .problem = triggers.problemOf(record.id),
                      .waiting = store.count(record.id, FiringState::Waiting),
                      .failed = store.count(record.id, FiringState::Failed)};
    if (const auto last = store.history(record.id, 1); !last.empty())
        view.last = firingView(runs, last.front());
    if (view.definition.kind == "webhook")
        view.url = phrase("%1/api/v1/hooks/%2", engine.url, record.id);
    try {
        describeSource(record, triggers.time(), view);
    } catch (const Error& error) {
        view.problem = error.what();
    }
    return view;
}

api::Firing firingView(RunStore& runs, const Firing& firing)
{
    const auto run = runs.findRun(firing.run);
    const bool hasRun = firing.state == FiringState::Waiting || firing.state == FiringState::Started;
    return {.id = firing.id,
            .time = firing.time,
            .event = firing.event,
            .values = firing.values.get<std::map<std::string, Json>>(),
            .state = firing.state,
            .reason = run ? run->reason : firing.reason,
            .run = hasRun ? std::optional(firing.run) : std::nullopt,
            .runState = run ? std::optional(run->state) : std::nullopt};
}

} // namespace trainyard
