#pragma once

#include "workers/training/ranks/rank_group.h"
#include "workers/training/settings.h"

namespace trainyard {

// Returns the type for matrix products and convolutions: the requested one, unless a worker's GPU is slow at
// it. All workers must call it, and all get the same result.
at::ScalarType choosePrecision(const TrainingSettings& settings, at::Device device, RankGroup& workers,
                               const ProcessLayout& layout);

// Keeps float16's gradients in its narrow range, as PyTorch's GradScaler does, without ever synchronising
// with the host.
class LossScaler {
public:
    explicit LossScaler(at::Device device);

    at::Tensor scaled(const at::Tensor& loss) const { return loss.mul(m_scale); }
    // Returns 1 if the gradients overflowed, and the step has to be skipped.
    const at::Tensor& unscale(const at::Tensor& gradients);

    // Returns three numbers on the CPU, for a checkpoint.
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
