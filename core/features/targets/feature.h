#pragma once

#include "features/targets/host_monitor.h"
#include "features/targets/target_placement.h"
#include "routing/route.h"

namespace trainyard {

Routes targetRoutes(Targets& targets, const Workspace& workspace);
Routes hostRoutes(HostMonitor& monitor, Targets& targets, const Workspace& workspace);

} // namespace trainyard
