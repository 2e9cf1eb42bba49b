#pragma once

#include "features/tracking/outside_runs.h"
#include "routing/route.h"
#include "scheduler/scheduler.h"

namespace trainyard {

Routes runRoutes(Storage& storage, EventHub& events, RunScheduler& scheduler, OutsideRuns& outside);
Routes stepFileRoutes(Storage& storage);
Routes batchRoutes(Storage& storage);
Routes uploadRoutes(Storage& storage);
Routes artifactRoutes(Storage& storage);

} // namespace trainyard
