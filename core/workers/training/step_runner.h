#pragma once

#include "workers/training/gradient_pass.h"
#include "workers/training/timeline.h"

namespace trainyard {

// Takes a worker through the steps of a training on its device.
class StepRunner {
public:
    struct Parts {
        GradientPass& pass;
        Strategy& strategy;
        const StepTotals& totals;
        Timeline& timeline;
    };
    struct Outcome {
        double loss = 0;
        bool stop = false; // a worker has been asked to stop
    };

    virtual ~StepRunner() = default;

    // How many steps are best left running while the next one is launched.
    virtual int lag() const { return 0; }
    virtual void launch(const Batch& part, std::int64_t wholeSize) = 0;
    // Waits for the oldest step that has not been finished.
    virtual Outcome finish() = 0;
    // Call it before other work on the device. Frees the memory that is kept between steps, if little else is
    // left.
    virtual void makeRoom(bool /*inAnyCase*/) {}
};

std::unique_ptr<StepRunner> cpuSteps(const StepRunner::Parts& parts);
// Batches of `replayedSize` rows are replayed from a graph; 0 for none. `exchanges` says whether other
// processes take part in a step.
std::unique_ptr<StepRunner> gpuSteps(const StepRunner::Parts& parts, std::int64_t replayedSize,
                                     bool exchanges);

} // namespace trainyard
