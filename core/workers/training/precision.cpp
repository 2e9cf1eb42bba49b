#include "workers/training/precision.h"

#include "base/text.h"
#include "workers/runtimes/cuda.h"

#include <ATen/ops/_amp_foreach_non_finite_check_and_unscale.h>
#include <ATen/ops/_amp_update_scale.h>
#include <ATen/ops/full.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/tensor.h>
#include <ATen/ops/zeros.h>

namespace trainyard {

at::ScalarType choosePrecision(const TrainingSettings& settings, at::Device device, RankGroup& workers,
                               const ProcessLayout& layout)
{
    if (settings.precision == "float16" && layout.hasScheduler())
        throw badInput(
            "A parameter server cannot skip the steps in which float16 overflows. Choose bfloat16, or "
            "another strategy.");
    if (settings.precision != "bfloat16")
        return settings.precision == "float16" ? at::kHalf : at::kFloat;
    if (device.is_cpu())
        return at::kBFloat16;

    // Tensor cores came with compute capability 7, and take bfloat16 from 8 on.
    const cuda::CardProperties card = cuda::card();
    const at::Tensor lacking =
        at::tensor({card.capability < 80 ? 1.0 : 0.0, card.capability < 70 ? 1.0 : 0.0});
    workers.sum(lacking);
    if (lacking[0].item<double>() == 0)
        return at::kBFloat16;
    const bool halves = lacking[1].item<double>() == 0 && !layout.hasScheduler();
    logLine(phrase("bfloat16 is slow on a card of this training, so it uses %1.",
                   halves ? "float16 with loss scaling" : "float32"));
    return halves ? at::kHalf : at::kFloat;
}

LossScaler::LossScaler(at::Device device)
    : m_scale(at::full({}, 65'536.0, device)),
      m_goodSteps(at::zeros({}, at::TensorOptions(device).dtype(at::kInt))),
      m_skipped(at::zeros({}, device)),
      m_overflowed(at::zeros({}, device))
{
}

const at::Tensor& LossScaler::unscale(const at::Tensor& gradients)
{
    constexpr int kStepsBeforeDoubling = 2000;
    m_overflowed.zero_();
    at::_amp_foreach_non_finite_check_and_unscale_(gradients, m_overflowed, m_scale.reciprocal());
    at::_amp_update_scale_(m_scale, m_goodSteps, m_overflowed, 2, 0.5, kStepsBeforeDoubling);
    m_skipped.add_(m_overflowed);
    return m_overflowed;
}

at::Tensor LossScaler::state() const
{
    return at::stack({m_scale, m_goodSteps.to(at::kFloat), m_skipped}).cpu();
}

void LossScaler::restore(const at::Tensor& state)
{
    m_scale.copy_(state[0]);
    m_goodSteps.copy_(state[1]);
    m_skipped.copy_(state[2]);
}

} // namespace trainyard
