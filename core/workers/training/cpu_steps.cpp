#include "workers/training/ranks/stop_signal.h"
#include "workers/training/step_runner.h"

namespace trainyard {
namespace {

class CpuSteps : public StepRunner, private StepRunner::Parts {
public:
    explicit CpuSteps(const StepRunner::Parts& parts) : StepRunner::Parts(parts) {}

    void launch(const Batch& part, std::int64_t wholeSize) override
    {
        totals.all.zero_();
        if (stopRequested())
            totals.stopVotes.fill_(1);
        pass.run(part, wholeSize);
        timeline.spent(Timeline::Activity::Compute);
        strategy.exchange();
        timeline.spent(Timeline::Activity::Wait);
        strategy.update();
    }

    Outcome finish() override
    {
        const auto* tail = totals.tail.const_data_ptr<float>();
        return {tail[0], tail[1] > 0};
    }
};

} // namespace

std::unique_ptr<StepRunner> cpuSteps(const StepRunner::Parts& parts)
{
    return std::make_unique<CpuSteps>(parts);
}

} // namespace trainyard
