#pragma once

#include "features/triggers/dispatcher.h"
#include "store/trigger_store.h"

// docs/api/triggers.md describes these shapes.
namespace trainyard {

Json triggerView(TriggerDispatcher& triggers, RunStore& runs, const EngineInfo& engine,
                 const TriggerRecord& record);
Json firingView(RunStore& runs, const Firing& firing);

} // namespace trainyard
