#pragma once

#include "models/networks/weights.h"
#include "models/ranks/rank_group.h"
#include "models/training/settings.h"
#include "models/training/step_totals.h"

namespace trainyard {

// How a worker's gradients become everyone's new weights. A step calls backward(), exchange() and update().
class Strategy {
public:
    virtual ~Strategy() = default;

    // `isLast` says that no more will be added to the totals in this step.
    virtual void backward(const at::Tensor& loss, [[maybe_unused]] bool isLast) { loss.backward(); }
    // Whether gradients start to travel during backward().
    virtual bool overlapsBackward() const { return false; }
    // Waits for the others. Afterwards the totals' tail is the sum over the workers that shared the step.
    virtual void exchange(float rate) = 0;
    virtual void update(float rate) = 0;

    // Every worker calls it before the first step, with the weights already loaded.
    virtual void start(const at::Tensor& optimiserState, std::int64_t steps) = 0;
    // These two are the leader's alone, while no other worker is in a step of its own.
    virtual at::Tensor optimiserState() = 0;
    virtual void dismissServers() {}
    // Gives every worker the same weights, where they can differ.
    virtual void catchUp() {}

    virtual double sentBytesPerStep() const = 0;
};

struct StrategyContext {
    const ProcessLayout& layout;
    RankGroup& workers;
    const RankLink* everyone; // null when there are only workers
    const Weights& weights;
    const StepTotals& totals;
    const TrainingSettings& settings;
};

std::unique_ptr<Strategy> makeStrategy(const StrategyContext& context);

} // namespace trainyard
