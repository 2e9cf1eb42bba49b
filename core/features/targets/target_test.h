#pragma once

#include "contract/targets.h"
#include "launch/backend.h"

namespace trainyard {

struct TargetTest {
    Backends backends;
    Json settings;
    Strings heldGpus; // held by steps; the test must not disturb them
    fs::path scratch;
    fs::path leftovers;
    // What to request from a scheduler. On SSH targets, every host is tested with all its GPUs.
    int nodes = 1;
    int gpus = 0; // per node
};

// Checks that the target can be reached, and then runs a test computation on it. It blocks.
api::SetupReport testTarget(const TargetTest& trial);

} // namespace trainyard
