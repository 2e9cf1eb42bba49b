#pragma once

#include "contract/tracking.h"
#include "scheduler/event_hub.h"
#include "store/storage.h"

// Editing and deleting runs.
namespace trainyard {

// Throws if a text is too long.
void relabelRun(Storage& storage, EventHub& events, const std::string& run, const api::RunChanges& changes);
// Also removes the run's metrics, logs and cache entries, except for steps whose result another run took from
// the cache. Throws if the run is still going, or if a model version came from it.
void deleteRun(Storage& storage, EventHub& events, const RunRecord& run);

} // namespace trainyard
