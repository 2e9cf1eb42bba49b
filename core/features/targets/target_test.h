#pragma once

#include "launch/backend.h"

namespace trainyard {

struct TargetTest {
    Backends backends;
    Json settings;
    Strings heldGpus; // by steps, which a test must not disturb
    fs::path scratch;
    fs::path leftovers;
    // What to ask a scheduler for. Hosts are all tried, with all their GPUs.
    int nodes = 1;
    int gpus = 0; // on each
};

// Checks the way to the target, and then computes on it. Gives {ok, checks: [{name, ok, detail}]}. It blocks.
Json testTarget(const TargetTest& trial);

} // namespace trainyard
