#pragma once

#include "models/strategies/strategy.h"
#include "models/training/objective.h"
#include "models/training/perceptron_pass.h"

namespace trainyard {

// Turns a worker's part of a batch into gradients and a loss, by the fastest way that the network allows.
class GradientPass {
public:
    GradientPass(const ModelManifest& manifest, const Network& network, const Objective& objective,
                 const std::vector<float>& classWeights, const TrainingSettings& settings,
                 const StepTotals& totals, Strategy& strategy);

    // Adds to the totals. Parts differ in size, so each is divided by the size of the whole batch. `chance`
    // decides what dropout drops.
    void run(const Batch& part, std::int64_t wholeSize, std::uint64_t chance);

private:
    void accumulate(const Batch& part, std::int64_t wholeSize);
    bool replayGraph(const Batch& part, std::int64_t wholeSize);

    const Objective& m_objective;
    const TrainingSettings& m_settings;
    const StepTotals& m_totals;
    Strategy& m_strategy;
    at::Device m_device;
    std::optional<PerceptronPass> m_perceptron;

    bool m_suitsGraph;
    std::int64_t m_fullSize; // of a batch that is not an epoch's short last one
    int m_fullPasses = 0;
    Batch m_graphInput;
    std::function<void()> m_graph;
};

} // namespace trainyard
