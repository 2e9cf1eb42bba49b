#pragma once

#include "routing/route.h"
#include "store/registry.h"

// The groups that modelRoutes() and mlflowRoutes() take from other files.
namespace trainyard {

class MlflowRuns;
struct Services;

// Models as a whole, their aliases and their history.
Routes registeredModelRoutes(Services& services);
// Registering, export and import.
Routes modelTransferRoutes(Services& services);
// Their patterns come without MLflow's prefix.
Routes mlflowRegistryRoutes(Services& services, const std::shared_ptr<MlflowRuns>& runs);

// The `author`, `note` and `evidence` of a request's body. A named token cannot speak for another author.
ChangeCause causeIn(const Request& request, const Json& body);

} // namespace trainyard
