#pragma once

#include "contract/triggers.h"
#include "features/triggers/dispatcher.h"
#include "store/trigger_store.h"

namespace trainyard {

api::Trigger triggerView(TriggerDispatcher& triggers, RunStore& runs, const EngineInfo& engine,
                         const TriggerRecord& record);
api::Firing firingView(RunStore& runs, const Firing& firing);

} // namespace trainyard
