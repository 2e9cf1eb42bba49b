#pragma once

#include "features/steps/program_identity.h"
#include "scheduler/services.h"

namespace trainyard {

// A valid pipeline with its files. It does not change, so threads share it.
struct Job {
    Job(Submission submitted, const Workspace& workspace);

    const Submission submission;
    const Pipeline pipeline;
    mutable ProgramIdentities programs;
    // Keyed hashes of the variables that its commands inherit.
    mutable std::once_flag hashing;
    mutable Environment inherited;
};

struct CacheVerdict {
    Json keyParts;
    std::optional<StepRecord> hit;
    std::int64_t candidate = 0;        // a step whose result only the target can confirm
    std::string reason;                // why the step has to run
    std::optional<double> lastSeconds; // how long it took when it last ran
};

// The first few, in one line.
std::string summaryOfChanges(Strings changes);
// Decides whether a step has to run, for a run and for a plan alike. An input without a
// digest stands for an output that has yet to be made. It hashes files, so it is not for the main thread.
CacheVerdict probeCache(Services& services, const Job& job, const Step& step, const Artifacts& inputs);

} // namespace trainyard
