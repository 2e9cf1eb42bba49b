#pragma once

#include "workers/auto/fitting.h"
#include "workers/auto/selection.h"

namespace trainyard {

struct BaggingPlan {
    Folds folds;
    int firstFold = 0; // those before it are not trained, where time allows only one hold-out
    double deadline = 0;
    int threads = 1;
    int gpus = 0;
    std::uint64_t seed = 0;
};

// Is called for each member as it is finished, by one thread at a time.
using MemberSink = std::function<void(Member, OutOfFold)>;

// Trains the portfolio's candidates on each fold, in their order, until the deadline. The first one is always
// finished.
void trainPortfolio(const Dataset& data, const BaggingPlan& plan, const MemberSink& sink);

} // namespace trainyard
