#pragma once

#include "features/targets/host_monitor.h"
#include "features/targets/target_placement.h"
#include "routing/route.h"

namespace trainyard {

// The recent readings of this machine and of each target's hosts that answer, by host. For the main thread.
std::map<std::string, Readings> recentReadings(const HostMonitor& monitor, const Targets& targets);

Routes targetRoutes(Targets& targets, const Workspace& workspace);
Routes hostRoutes(HostMonitor& monitor, Targets& targets, const Workspace& workspace);

} // namespace trainyard
