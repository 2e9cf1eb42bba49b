#pragma once

#include "scheduler/event_hub.h"
#include "store/storage.h"

// What users do to runs apart from running them.
namespace trainyard {

// `changes` may have `name`, `note`, and `tags`, in which null removes one.
void relabelRun(Storage& storage, EventHub& events, const std::string& run, const Json& changes);
// Removes its metrics, logs and cache entries, except those that another run shows as its cached steps'.
// Throws while the run goes on, and if a model version came from it.
void deleteRun(Storage& storage, EventHub& events, const RunRecord& run);

} // namespace trainyard
