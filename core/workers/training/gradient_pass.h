#pragma once

#include "workers/training/objective.h"
#include "workers/training/perceptron_pass.h"
#include "workers/training/strategies/strategy.h"

namespace trainyard {

// Turns a worker's part of a batch into gradients and a loss, by the fastest way that the network allows.
class GradientPass {
public:
    GradientPass(const ModelManifest& manifest, const Objective& objective,
                 const std::vector<float>& classWeights, const StrategyContext& context, Strategy& strategy);

    // Seeds dropout for the next pass, even if that pass is replayed from a graph.
    void seed(std::uint64_t chance) const;
    // Adds to the totals. Parts differ in size, so each is divided by the size of the whole batch.
    void run(const Batch& part, std::int64_t wholeSize);

private:
    const Objective& m_objective;
    StrategyContext m_context;
    Strategy& m_strategy;
    std::optional<PerceptronPass> m_perceptron;
};

} // namespace trainyard
