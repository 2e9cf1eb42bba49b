#include "workers/training/optimiser.h"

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
      m_stepCount(at::zeros({}, parameters.device())),
      m_rateOnGpu(parameters.is_cpu() ? at::Tensor() : at::zeros({}, parameters.device()))
{
}

at::Tensor Optimiser::emptyState(std::int64_t parameters, const TrainingSettings& settings, at::Device device)
{
    return at::zeros({!settings.usesSgd ? 2 : settings.momentum > 0 ? 1 : 0, parameters}, device);
}

void Optimiser::restore(const at::Tensor& state, std::int64_t steps)
{
    m_state.copy_(state);
    m_stepCount.fill_(steps);
}

void Optimiser::setRate(float rate)
{
    if (std::exchange(m_rate, rate) != rate && m_rateOnGpu.defined())
        m_rateOnGpu.fill_(rate);
}

void Optimiser::step(const at::Tensor& gradients, const at::Tensor& skip)
{
    const auto skipping = skip.defined() ? std::optional(skip) : std::nullopt;
    const auto stepAt = [&](const auto& rate) {
        if (m_settings.usesSgd) {
            at::_fused_sgd_(m_parameters, gradients, m_averages, m_settings.weightDecay, m_settings.momentum,
                            rate, 0, false, false, false, {}, skipping);
            return;
        }
        at::_fused_adamw_(m_parameters, gradients, m_averages[0], m_averages[1], {}, m_stepCount.add_(1),
                          rate, 0.9, 0.999, m_settings.weightDecay, 1e-8, false, false, {}, skipping);
        if (skipping)
            m_stepCount.sub_(skip);
    };
    m_rateOnGpu.defined() ? stepAt(m_rateOnGpu) : stepAt(double{m_rate});
}

void clipGradients(const at::Tensor& gradients, double limit,
                   const std::function<void(const at::Tensor&)>& addOtherShards)
{
    if (limit == 0)
        return;
    // In double precision, so that it does not depend on how the gradients are sharded. A GPU has no shards,
    // and would copy them all for it.
    const at::Tensor squared = at::linalg_vector_norm(gradients, 2, std::nullopt, true,
                                                      gradients.is_cpu() ? at::kDouble : at::kFloat)
                                   .square_();
    if (addOtherShards)
        addOtherShards(squared);
    gradients.mul_(squared.sqrt_().add_(1e-6).reciprocal_().mul_(limit).clamp_max_(1).to(at::kFloat));
}

} // namespace trainyard
