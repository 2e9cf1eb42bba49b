#pragma once

#include "models/network.h"
#include "models/rank_group.h"

namespace trainyard {

struct Examples {
    at::Tensor inputs;  // a row each
    at::Tensor targets; // class indices as integers, or standardised values as floats

    std::int64_t size() const { return targets.defined() ? targets.size(0) : 0; }
};

struct TrainingSettings {
    std::int64_t epochs = 0;
    std::int64_t batchSize = 0; // over all ranks
    std::int64_t patience = 0;  // 0 never stops early
    double learningRate = 0;
    double weightDecay = 0;
    double dropout = 0;
    std::uint64_t seed = 0;
};

// Trains with AdamW. With validation examples, the network ends with the weights of its best epoch.
void train(Network& network, const Examples& training, const Examples& validation,
           const TrainingSettings& settings, const RankGroup& group);

} // namespace trainyard
