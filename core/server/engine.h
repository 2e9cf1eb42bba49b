#pragma once

#include "features/endpoints/endpoints.h"
#include "features/notices/notifications.h"
#include "features/targets/host_monitor.h"
#include "features/targets/targets.h"
#include "features/tracking/outside_runs.h"
#include "features/triggers/dispatcher.h"
#include "features/vertex/service.h"
#include "routing/route.h"
#include "scheduler/capacity.h"

namespace trainyard {

// Owns the engine's parts and wires them together. Only the server sees this struct: each part is handed the
// other parts that it uses. The parts are destroyed in reverse order.
struct Engine {
    explicit Engine(const Workspace& workspace);

    // Resumes the work that the previous engine left. Set `info` first.
    void start();
    // Returns the routes of all features.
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
    vertex::Service cloud{storage, events, endpoints, ingest, outside};
};

} // namespace trainyard
