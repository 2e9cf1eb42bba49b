#include "workers/runtimes/cuda.h"
#include "workers/runtimes/gpu.h"
#include "workers/runtimes/torch_errors.h"
#include "workers/training/batch_upload.h"
#include "workers/training/ranks/stop_signal.h"
#include "workers/training/step_runner.h"

#include <ATen/ops/empty.h>
#include <ATen/ops/zeros.h>

namespace trainyard {
namespace {

// The host only queues work here. It reads a step's loss once the next step is queued, so the GPU is never
// idle.
class GpuSteps : public StepRunner, private StepRunner::Parts {
public:
    GpuSteps(const StepRunner::Parts& parts, std::int64_t replayedSize, bool exchanges)
        : StepRunner::Parts(parts),
          m_replayedSize(replayedSize),
          m_exchanges(exchanges),
          m_vote(at::zeros({}, totals.all.device()))
    {
    }

    int lag() const override { return 1; }

    void launch(const Batch& part, std::int64_t wholeSize) override
    {
        if (stopRequested())
            m_vote.fill_(1);
        const Batch rows = m_upload.send(part);
        const bool replays = hasGraphFor(rows, wholeSize);
        if (replays) {
            m_graphs.input.inputs.copy_(rows.inputs);
            m_graphs.input.targets.copy_(rows.targets);
            m_graphs.compute();
        } else {
            makeRoom(false);
            compute(rows, wholeSize);
        }

        Readback& readback = m_readbacks.at(m_launched++ % 2);
        if (m_exchanges) {
            readback.computed.record(m_stream);
            strategy.exchange();
            readback.exchanged.record(m_stream);
            replays&& m_graphs.update ? m_graphs.update() : strategy.update();
        }
        readback.tail.copy_(totals.tail, true);
        readback.arrived.record(m_stream);
    }

    Outcome finish() override
    {
        const Readback& readback = m_readbacks.at(m_finished++ % 2);
        readback.arrived.synchronize();
        timeline.spent(Timeline::Activity::Compute);
        if (m_exchanges)
            timeline.wasWaiting(readback.computed.elapsedTime(readback.exchanged) / 1000);
        const auto* tail = readback.tail.const_data_ptr<float>();
        return {tail[0], tail[1] > 0};
    }

    void makeRoom(bool inAnyCase) override
    {
        if (!m_graphs.compute || !(inAnyCase || m_graphs.crowded))
            return;
        awaitGpu();
        m_graphs = {};
        cuda::releaseCachedMemory();
    }

private:
    // The exchange lies between the two, since NCCL cannot time a recorded one out.
    struct Graphs {
        Batch input;
        std::function<void()> compute;
        std::function<void()> update;
        bool crowded = false; // a pass outside the graph may not fit beside it
    };

    struct Readback {
        at::Tensor tail = at::empty({2}, at::TensorOptions().pinned_memory(true));
        // That flag makes them keep time.
        c10::Event computed{c10::kCUDA, c10::EventFlag::BACKEND_DEFAULT};
        c10::Event exchanged{c10::kCUDA, c10::EventFlag::BACKEND_DEFAULT};
        c10::Event arrived{c10::kCUDA};
    };

    // A worker that is alone takes the whole step.
    void compute(const Batch& rows, std::int64_t wholeSize)
    {
        totals.all.zero_();
        totals.stopVotes.copy_(m_vote);
        pass.run(rows, wholeSize);
        if (!m_exchanges)
            strategy.update();
    }

    bool hasGraphFor(const Batch& rows, std::int64_t wholeSize)
    {
        // The libraries choose their algorithms and allocate their workspaces in the first passes.
        constexpr int kPassesBeforeRecording = 3;
        if (wholeSize != m_replayedSize || rows.size() == 0 || ++m_fullPasses <= kPassesBeforeRecording)
            return false;
        if (!m_graphs.compute)
            record(rows, wholeSize);
        return m_graphs.compute != nullptr;
    }

    void record(const Batch& rows, std::int64_t wholeSize)
    {
        // A graph has a memory pool of its own.
        awaitGpu();
        cuda::releaseCachedMemory();
        const double before = cuda::freeMemory();
        try {
            m_graphs.input = {rows.inputs.clone(), rows.targets.clone()};
            m_graphs.compute = cuda::recordGraph([&] { compute(m_graphs.input, wholeSize); });
            if (m_exchanges && strategy.updatesLocally())
                m_graphs.update = cuda::recordGraph([&] { strategy.update(); });
            const double after = cuda::freeMemory();
            m_graphs.crowded = after < 1.5 * (before - after);
        } catch (const std::exception& exception) {
            logLine(phrase("The step cannot be recorded as a graph, so it is a little slower: %1",
                           isOutOfMemory(exception) ? "there is no memory for one."
                                                    : split(errorForUser(exception).what(), '\n').front()));
            m_replayedSize = 0;
            m_graphs = {};
            cuda::releaseCachedMemory();
        }
    }

    std::int64_t m_replayedSize;
    bool m_exchanges;
    c10::Stream m_stream = currentGpuStream();
    at::Tensor m_vote;
    BatchUpload m_upload;
    Graphs m_graphs;
    std::int64_t m_fullPasses = 0;
    std::array<Readback, 2> m_readbacks;
    std::size_t m_launched = 0;
    std::size_t m_finished = 0;
};

} // namespace

std::unique_ptr<StepRunner> gpuSteps(const StepRunner::Parts& parts, std::int64_t replayedSize,
                                     bool exchanges)
{
    return std::make_unique<GpuSteps>(parts, replayedSize, exchanges);
}

} // namespace trainyard
