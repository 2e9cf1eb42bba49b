#pragma once

#include "contract/targets.h"
#include "launch/backend.h"

namespace trainyard {

struct TargetTest {
    Backends backends;
    Json settings;
    Strings heldGpus; // by steps, which a test must not disturb
    fs::path scratch;
    fs::path leftovers;
    // What to ask a scheduler for. Of SSH hosts, every one is tried with all its GPUs.
    int nodes = 1;
    int gpus = 0; // on each
};

// Checks that the target can be reached, and then computes on it. It blocks.
api::SetupReport testTarget(const TargetTest& trial);

} // namespace trainyard
