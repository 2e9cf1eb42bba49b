#pragma once

#include "store/trigger_store.h"

// docs/api/triggers.md describes these shapes.
namespace trainyard {

class Engine;

Json triggerView(Engine& engine, const TriggerRecord& record);
Json firingView(Engine& engine, const Firing& firing);

} // namespace trainyard
