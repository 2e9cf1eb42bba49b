#include "models/training/optimiser.h"

#include <ATen/ops/_fused_adamw.h>
#include <ATen/ops/_fused_sgd.h>
#include <ATen/ops/linalg_vector_norm.h>
#include <ATen/ops/zeros.h>

namespace trainyard {

Optimiser::Optimiser(const at::Tensor& parameters, const TrainingSettings& settings)
    : m_settings(settings),
      m_parameters(parameters),
      m_state(emptyState(parameters.numel(), settings, parameters.device())),
      m_averages(m_state.unbind()),
      m_stepCount(at::zeros({}, parameters.device()))
{
}

at::Tensor Optimiser::emptyState(std::int64_t parameters, const TrainingSettings& settings, at::Device device)
{
    return at::zeros({!settings.usesSgd ? 2 : settings.momentum > 0 ? 1 : 0, parameters}, device);
}

void Optimiser::restore(const at::Tensor& state, std::int64_t steps)
{
    m_state.copy_(state);
    m_steps = steps;
}

void Optimiser::step(const at::Tensor& gradients, float rate)
{
    if (m_settings.usesSgd) {
        at::_fused_sgd_(m_parameters, gradients, m_averages, m_settings.weightDecay, m_settings.momentum,
                        rate, 0, false, false, false);
        return;
    }
    at::_fused_adamw_(m_parameters, gradients, m_averages[0], m_averages[1], {}, m_stepCount.fill_(++m_steps),
                      rate, 0.9, 0.999, m_settings.weightDecay, 1e-8, false, false);
}

void clipGradients(const at::Tensor& gradients, double limit,
                   const std::function<void(const at::Tensor&)>& addOtherShards)
{
    if (limit == 0)
        return;
    // In double precision, so that it does not depend on how the gradients are sharded.
    const at::Tensor squared =
        at::linalg_vector_norm(gradients, 2, std::nullopt, true, at::kDouble).square_();
    if (addOtherShards)
        addOtherShards(squared);
    gradients.mul_(squared.sqrt_().add_(1e-6).reciprocal_().mul_(limit).clamp_max_(1).to(at::kFloat));
}

} // namespace trainyard
