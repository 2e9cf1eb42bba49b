// NCCL's part on the simulated device: sums on a stream of their own, through Gloo.
#include "gpu/simulated/tensors.h"
#include "workers/runtimes/cuda.h"
#include "workers/training/ranks/link.h"

#include <torch/csrc/distributed/c10d/Backend.hpp>

#include <unistd.h>

namespace trainyard::simulated {
namespace {

class QueuedSum : public c10d::Work {
public:
    explicit QueuedSum(const Progress& end) : m_end(end) {}

    bool wait(std::chrono::milliseconds /*timeout*/) override
    {
        const std::scoped_lock lock(Machine::get().mutex);
        Machine::get().makeWait(Machine::currentStream, m_end);
        return true;
    }

private:
    Progress m_end;
};

class Collectives : public c10d::Backend {
public:
    Collectives(int rank, int size) : Backend(rank, size), m_link("simulated", rank, size) {}

    // A fault of the kind `hang`, `error` or `wrong` comes at the sum of that number, on that rank.
    c10::intrusive_ptr<c10d::Work> allreduce(std::vector<at::Tensor>& tensors,
                                             const c10d::AllreduceOptions& /*options*/) override
    {
        const std::scoped_lock lock(m_machine.mutex);
        if (m_machine.isRecording())
            Machine::fail("a sum is recorded in a graph, where nothing could time it out");
        const Json& fault = member(m_machine.settings, "fault");
        const std::int64_t number = ++m_machine.counts["sums"];
        const bool due = member(fault, "rank") == getRank() && member(fault, "at") <= number;
        const std::string kind = due ? plainText(fault.at("kind")) : "";
        TORCH_CHECK(kind != "error", "CUDA error: uncorrectable ECC error encountered");

        m_machine.makeWait(m_stream, m_machine.progressOf(Machine::currentStream));
        const int callers = std::exchange(Machine::currentStream, m_stream);
        m_machine.queue({"a sum", {regionOf(tensors.at(0), true)}});
        if (kind == "hang")
            m_machine.stall();
        else
            m_link.startSum(onHost(tensors.at(0)))();
        if (kind == "wrong")
            onHost(tensors.at(0)).add_(1);
        Machine::currentStream = callers;
        return c10::make_intrusive<QueuedSum>(m_machine.progressOf(m_stream));
    }

    void shutdown() override
    {
        const std::scoped_lock lock(m_machine.mutex);
        m_machine.waitForAll();
    }

    // As NCCL's does where its proxy waits for the other ranks.
    void abort() override
    {
        for (;;)
            ::pause();
    }

private:
    Machine& m_machine = Machine::get();
    int m_stream = m_machine.newStream();
    RankLink m_link;
};

} // namespace
} // namespace trainyard::simulated

c10::intrusive_ptr<c10d::Backend> trainyard::cuda::connect(const c10::intrusive_ptr<c10d::Store>& /*store*/,
                                                           int rank, int size,
                                                           std::chrono::seconds /*timeout*/)
{
    return c10::make_intrusive<simulated::Collectives>(rank, size);
}
