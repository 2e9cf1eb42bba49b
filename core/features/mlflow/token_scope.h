#pragma once

#include "routing/route.h"

namespace trainyard {

struct Services;

// Refuses a step's token for a call that names any run but the step's own, or one that the step has opened.
Route::Handler withinOwnRun(Services& services, const Route& route);
// For the main thread. `id` is one of MLflow's.
bool mayReach(Services& services, const Request& request, const std::string& id);

// A cached result would skip what a step does to the registry, and miss what has changed there. So this marks
// the attempt of the step that has sent the request, if one has. For the main thread, as is the next.
void noteRegistryUse(Services& services, const Request& request);
// In the keys, values and descriptions of an MLflow call about that run, at any depth.
void maskSecrets(Services& services, const Request& request, const std::string& run, Json& call);

} // namespace trainyard
