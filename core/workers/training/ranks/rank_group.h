#pragma once

#include "model_format/data_order.h"
#include "workers/training/ranks/link.h"
#include "workers/training/ranks/process_layout.h"
#include "workers/training/ranks/shared_memory.h"
#include "workers/training/ranks/stall_watch.h"

namespace trainyard {

// The workers that train one model together. All must make the same calls in the same order.
class RankGroup {
public:
    // Waits for the other workers. They meet in shared memory, or through Gloo if $TRAINYARD_TRANSPORT says
    // so; tensors on a GPU go through NCCL.
    RankGroup(const ProcessLayout& layout, at::Device device);

    int rank() const { return m_rank; }
    int size() const { return m_size; }
    bool isLeader() const { return m_rank == 0; }
    // This worker's part of `count` rows. It may be empty.
    Share share(std::int64_t count) const { return Share::of(count, m_rank, m_size); }

    // Replaces `values`, which are contiguous floats or doubles, with their sum over all workers.
    void sum(const at::Tensor& values);
    void waitForAll();
    void adoptLeaders(const std::vector<at::Tensor>& tensors);

    // Returns the link that sums gradients in the background, or null if the caller's own thread sums them.
    const RankLink* gradientLink() const;

    // Runs work that may wait for the other GPUs. If it fails or stalls, the process logs why and exits at
    // once, because freeing anything while an exchange is open can block for ever.
    template <typename Work>
    void watching(const Work& work)
    {
        if (!m_watch) {
            work();
            return;
        }
        m_watch->arm();
        try {
            work();
        } catch (const std::exception& exception) {
            leaveIfOnGpus(exception);
        }
        m_watch->disarm();
    }

    void leaveIfOnGpus(const std::exception& cause) const;

private:
    int m_rank;
    int m_size;
    std::optional<SharedMemoryGroup> m_memory;
    std::optional<RankLink> m_gloo;
    std::optional<StallWatch> m_watch;
    std::optional<RankLink> m_nccl;
};

} // namespace trainyard
