#pragma once

#include "features/endpoints/endpoints.h"
#include "features/notices/notifications.h"
#include "features/targets/host_monitor.h"
#include "features/targets/targets.h"
#include "features/tracking/outside_runs.h"
#include "features/triggers/dispatcher.h"
#include "routing/route.h"
#include "scheduler/capacity.h"

namespace trainyard {

// Owns the engine's parts and wires them together. Only the server sees it: each part is handed those that it
// uses. A part is destroyed before the ones above it.
struct Engine {
    explicit Engine(const Workspace& workspace);

    // Picks up where the last engine was. Set `info` first.
    void start();
    // Those of all features.
    Routes routes();
    std::size_t activeRunCount() { return scheduler.activeCount() + outside.activeCount(); }

    EngineInfo info;
    Writer storage;
    EventHub events;
    ResourceQueue queue{availableCpus(), availableMemory()};
    MetricIngest ingest{storage, events};
    OutsideRuns outside{storage, events};
    HostMonitor host{storage.database, queue};
    Targets targets{storage};
    Endpoints endpoints{storage, events, queue};
    Notifications notifications{storage, events};
    Extensions extensions;
    RunScheduler scheduler{storage, events, queue, extensions, info};
    TriggerDispatcher triggers{storage, events, scheduler};
};

} // namespace trainyard
