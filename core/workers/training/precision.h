#pragma once

#include "workers/training/ranks/rank_group.h"
#include "workers/training/settings.h"

namespace trainyard {

// The type of products and convolutions: the one asked for, unless a worker's card is slow at it. All workers
// must call it, and get the same.
at::ScalarType choosePrecision(const TrainingSettings& settings, at::Device device, RankGroup& workers,
                               const ProcessLayout& layout);

// Keeps float16's gradients in its narrow range, as PyTorch's GradScaler does, without the host ever looking.
class LossScaler {
public:
    explicit LossScaler(at::Device device);

    at::Tensor scaled(const at::Tensor& loss) const { return loss.mul(m_scale); }
    // Returns 1 if the gradients overflowed, and the step has to be skipped.
    const at::Tensor& unscale(const at::Tensor& gradients);

    // Three numbers on the CPU, for a checkpoint.
    at::Tensor state() const;
    void restore(const at::Tensor& state);
    std::int64_t skippedSteps() const { return m_skipped.item<std::int64_t>(); }

private:
    at::Tensor m_scale;
    at::Tensor m_goodSteps; // since the scale last changed
    at::Tensor m_skipped;
    at::Tensor m_overflowed;
};

} // namespace trainyard
