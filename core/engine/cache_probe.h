#pragma once

#include "engine/program_identity.h"
#include "engine/services.h"

namespace trainyard {

// A valid pipeline with its files. It does not change, so threads share it.
struct Job {
    Job(Submission submitted, const Workspace& workspace);

    const Submission submission;
    const Pipeline pipeline;
    mutable ProgramIdentities programs;
};

struct CacheVerdict {
    Json keyParts;
    std::optional<StepRecord> hit;
    std::string reason;                // why the step has to run
    std::optional<double> lastSeconds; // how long it took when it last ran
};

// Empty if an earlier result may be used.
std::string reasonToBypass(const Job& job, const Step& step);
// Decides whether a step has to run, for a run and for a plan alike. `inputs` has digests by port; one that
// is empty stands for an output that has yet to be made. It hashes files, so it is not for the main thread.
CacheVerdict probeCache(Services& services, const Job& job, const Step& step,
                        const std::map<std::string, std::string>& inputs);

} // namespace trainyard
