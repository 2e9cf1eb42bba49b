#pragma once

#include "engine/cpu_queue.h"
#include "engine/event_hub.h"
#include "launch/local_launcher.h"
#include "store/artifact_store.h"
#include "store/metric_store.h"
#include "store/registry.h"
#include "store/run_store.h"

namespace trainyard {

// What the parts of the engine share. `workspace`, `artifacts` and `events` serve any thread; the rest
// belongs to the main thread, which other threads reach through callOnMainThread().
struct Services {
    explicit Services(const Workspace& location);

    const Workspace workspace;
    const ArtifactStore artifacts;
    EventHub events;

    Database database;
    RunStore runs;
    MetricStore metrics;
    Registry registry;
    CpuQueue cpus;
    LocalLauncher launcher;
};

} // namespace trainyard
