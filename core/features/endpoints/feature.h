#pragma once

#include "features/endpoints/endpoints.h"
#include "routing/route.h"
#include "scheduler/extensions.h"

namespace trainyard {

// model.deploy and endpoint.labels.
void addEndpointSteps(Extensions& extensions, Endpoints& endpoints);
// With the rollback of an alias, which also takes the traffic back.
Routes endpointRoutes(Endpoints& endpoints);

// An AliasVeto: a model that breaks the contract of an endpoint may not get an alias which that one follows.
std::string contractVeto(Storage& storage, const std::string& reference, const std::string& digest);

} // namespace trainyard
