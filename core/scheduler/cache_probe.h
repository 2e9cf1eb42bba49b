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

// The first few, in one line.
std::string summaryOfChanges(Strings changes);
// Decides whether a step has to run, for a run and for a plan alike. An input without a digest stands for an
// output that has yet to be made. It hashes files, so it is not for the main thread.
CacheVerdict probeCache(Storage& storage, const Extensions& extensions, const EngineInfo& engine,
                        const Job& job, const Step& step, const Artifacts& inputs);

} // namespace trainyard
