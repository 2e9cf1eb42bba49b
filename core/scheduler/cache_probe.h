#pragma once

#include "scheduler/job.h"
#include "store/storage.h"

namespace trainyard {

struct Extensions;

struct CacheVerdict {
    Json keyParts;
    std::optional<StepRecord> hit;
    std::int64_t candidate = 0;        // a step whose result only the target can confirm
    std::string reason;                // why the step has to run
    std::optional<double> lastSeconds; // how long it took when it last ran
};

// Joins the first few changes into one line.
std::string summaryOfChanges(Strings changes);
// Decides whether a step has to run. Runs and plans both use it. An input without a digest stands for an
// output that has not been made yet. It hashes files, so do not call it on the main thread.
CacheVerdict probeCache(Storage& storage, const Extensions& extensions, const EngineInfo& engine,
                        const Job& job, const Step& step, const Artifacts& inputs);

} // namespace trainyard
