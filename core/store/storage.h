#pragma once

#include "protocol/workspace.h"
#include "store/artifact_store.h"
#include "store/metric_store.h"
#include "store/registry.h"
#include "store/run_notes.h"
#include "store/run_store.h"
#include "store/version_search.h"

namespace trainyard {

// A workspace's files, and one connection to its database with the stores that most code needs. Any thread
// may use `workspace` and `artifacts`. The rest belongs to the thread that opened it.
struct Storage {
    Storage(const Storage&) = delete;
    Storage& operator=(const Storage&) = delete;

    // Returns the step, or for a cached step the one that did the work, which has the logs and metrics.
    StepRecord workingStep(const std::string& run, const std::string& step)
    {
        return runs.originOf(runs.step(runs.run(run).id, step));
    }

    const Workspace workspace;
    const ArtifactStore artifacts{workspace};
    Database database;
    RunStore runs{database};
    MetricStore metrics{database};
    RunNotes notes{database};
    Registry registry{database};
    VersionTable versions{database};

protected:
    Storage(Workspace location, const fs::path& file, Database::Mode mode)
        : workspace(std::move(location)), database(file, mode)
    {
    }
    ~Storage() = default;
};

// The engine's one writing connection, which belongs to its main thread. Other threads reach it through
// callOnMainThread(). Opening it migrates the workspace, and recovers from a power cut.
struct Writer : Storage {
    explicit Writer(const Workspace& location);
};

// A separate connection that sees a snapshot of the database, so that a long read does not block the engine.
// It cannot write, since a second writer would lock the main thread out.
struct Reader : Storage {
    explicit Reader(const Workspace& location);
};

} // namespace trainyard
