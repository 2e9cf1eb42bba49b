#pragma once

#include "pipeline/submission.h"

#include <mutex>

namespace trainyard {

// A valid pipeline with its files, for one run or one plan. It does not change, so threads share it.
struct Job {
    // Throws the pipeline's problems.
    explicit Job(Submission submitted, std::optional<api::Fork> forked = {});

    const Submission submission;
    const Pipeline pipeline;
    const std::optional<api::Fork> fork;
    // Keyed hashes of the variables that its commands inherit.
    mutable std::once_flag hashing;
    mutable Environment inherited;
    // What step handlers have found out about this machine, so that they ask once. Hold the mutex to use it.
    mutable std::mutex memoMutex;
    mutable std::map<std::pair<std::string, std::string>, Json> memo;
};

// These are set before any step runs.
struct EngineInfo {
    std::string url;
    std::string signingKey; // signs steps' tokens, and keys the hashes of their variables
};

} // namespace trainyard
