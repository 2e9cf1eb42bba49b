#pragma once

#include "features/tracking/run_secrets.h"
#include "routing/route.h"
#include "store/storage.h"

namespace trainyard {

// Refuses a step's token for a call that names any run but the step's own, or one that the step has opened.
BoundRoute::Handler withinOwnRun(Storage& storage, const BoundRoute& route);
// For the main thread. `id` is one of MLflow's.
bool mayReach(Storage& storage, const Request& request, const std::string& id);

// A cached result would skip what a step does to the registry, and miss what has changed there. So this marks
// the attempt of the step that has sent the request, if one has. For the main thread, as is the next.
void noteRegistryUse(Storage& storage, const Request& request);
// In the keys, values and descriptions of an MLflow call about that run, at any depth.
void maskSecrets(RunSecrets& secrets, const Request& request, const std::string& run, Json& call);

} // namespace trainyard
