#pragma once

#include "api/route.h"

namespace trainyard {

struct Services;

// Refuses a step's token for a call that names any run but the step's own, or one that the step has opened.
Route::Handler withinOwnRun(Services& services, const Route& route);
// For the main thread. `id` is one of MLflow's.
bool mayReach(Services& services, const Request& request, const std::string& id);

} // namespace trainyard
