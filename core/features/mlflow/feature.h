#pragma once

#include "features/tracking/outside_runs.h"
#include "routing/route.h"

namespace trainyard {

// MLflow's REST API, for tracking and for the registry, and the import of MLflow's stores.
Routes mlflowRoutes(Storage& storage, EventHub& events, MetricIngest& ingest, OutsideRuns& outside);

} // namespace trainyard
