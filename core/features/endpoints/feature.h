#pragma once

#include "features/endpoints/endpoints.h"
#include "routing/route.h"
#include "scheduler/extensions.h"

namespace trainyard {

// model.deploy and endpoint.labels.
void addEndpointSteps(Extensions& extensions, Endpoints& endpoints);
// All of this feature's routes. They include the rollback of an alias, which also takes the traffic back.
Routes endpointRoutes(Endpoints& endpoints);
// Two parts of endpointRoutes().
Routes endpointTestRoutes(Endpoints& endpoints);
Routes monitoringRoutes(Endpoints& endpoints);

// An AliasVeto: if an endpoint follows an alias, a model that breaks its contract may not get that alias.
std::string contractVeto(Storage& storage, const std::string& reference, const std::string& digest);

} // namespace trainyard
