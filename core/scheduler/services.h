#pragma once

#include "features/targets/host_monitor.h"
#include "features/tracking/metric_ingest.h"
#include "features/tracking/run_secrets.h"
#include "launch/local_launcher.h"
#include "scheduler/capacity.h"
#include "scheduler/event_hub.h"
#include "scheduler/resource_queue.h"
#include "store/artifact_store.h"
#include "store/metric_store.h"
#include "store/registry.h"
#include "store/run_notes.h"
#include "store/run_store.h"

namespace trainyard {

class Endpoints;
class Targets;
struct Extensions;

// What the parts of the engine share. `workspace`, `artifacts` and `events` serve any thread; the rest
// belongs to the main thread, which other threads reach through callOnMainThread().
struct Services {
    explicit Services(const Workspace& location);

    const Workspace workspace;
    const ArtifactStore artifacts;
    EventHub events;
    // For MLflow's client. They are set before anything runs.
    std::string url;
    std::string signingKey; // of the tokens that steps get

    Database database;
    RunStore runs;
    MetricStore metrics;
    RunNotes notes{database};
    Registry registry;
    ResourceQueue queue;
    LocalLauncher launcher;
    RunSecrets secrets{workspace};
    MetricIngest ingest{*this};
    HostMonitor host{*this};
    std::shared_ptr<Targets> targets;
    std::shared_ptr<Endpoints> endpoints;
    std::shared_ptr<const Extensions> extensions;
};

} // namespace trainyard
