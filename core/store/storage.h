#pragma once

#include "base/text.h"
#include "protocol/workspace.h"
#include "store/run_notes.h"
#include "store/run_store.h"

namespace trainyard {

// A connection of its own to one moment of the database, so that a long read does not hold the engine up.
// It must not write.
struct Reader {
    explicit Reader(const Workspace& workspace) : database(workspace.database())
    {
        database.execute("BEGIN");
    }

    // For a cached step, the one that did the work: the logs and metrics are its.
    StepRecord workingStep(const std::string& run, const std::string& step)
    {
        return runs.originOf(runs.step(runs.run(run).id, step));
    }

    Database database;
    RunStore runs{database};
    MetricStore metrics{database};
    RunNotes notes{database};
};

} // namespace trainyard
