#pragma once

#include "workers/runtimes/networks/weights.h"
#include "workers/training/precision.h"
#include "workers/training/ranks/rank_group.h"
#include "workers/training/settings.h"
#include "workers/training/step_totals.h"

namespace trainyard {

// How a worker's gradients become everyone's new weights. A step calls setRate(), backward(), exchange()
// and update().
class Strategy {
public:
    virtual ~Strategy() = default;

    virtual void setRate(float rate) = 0;
    // `isLast` says that no more will be added to the totals in this step.
    virtual void backward(const at::Tensor& loss, [[maybe_unused]] bool isLast) { loss.backward(); }
    // Whether gradients start to travel during backward().
    virtual bool overlapsBackward() const { return false; }
    // Waits for the others. Afterwards the totals' tail is the sum over the workers that shared the step.
    virtual void exchange() = 0;
    // It runs no code that depends on the step, so a graph may replay it.
    virtual void update() = 0;
    virtual bool updatesLocally() const { return true; }

    // Every worker calls it before the first step, with the weights already loaded.
    virtual void start(const at::Tensor& optimiserState, std::int64_t steps) = 0;
    // Only the leader calls these two, while no other worker is in the middle of a step. The returned state
    // is a copy.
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
    LossScaler* scaler; // null unless the precision is float16
};

std::unique_ptr<Strategy> makeStrategy(const StrategyContext& context);

} // namespace trainyard
