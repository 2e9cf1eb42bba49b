#pragma once

#include "contract/tracking.h"
#include "scheduler/event_hub.h"
#include "store/storage.h"

// What users do to runs apart from running them.
namespace trainyard {

// Throws if a text is too long.
void relabelRun(Storage& storage, EventHub& events, const std::string& run, const api::RunChanges& changes);
// Also removes its metrics, logs and cache entries, except those of steps that another run took from the
// cache. Throws while the run goes on, and if a model version came from it.
void deleteRun(Storage& storage, EventHub& events, const RunRecord& run);

} // namespace trainyard
