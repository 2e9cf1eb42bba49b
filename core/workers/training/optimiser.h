#pragma once

#include "workers/training/settings.h"

#include <ATen/core/Tensor.h>

namespace trainyard {

// SGD or AdamW as PyTorch defines them, on one flat range of parameters.
class Optimiser {
public:
    Optimiser(const at::Tensor& parameters, const TrainingSettings& settings);

    // A row for each kind of running average, and a column for each parameter.
    static at::Tensor emptyState(std::int64_t parameters, const TrainingSettings& settings,
                                 at::Device device = at::kCPU);
    const at::Tensor& state() const { return m_state; }
    void restore(const at::Tensor& state, std::int64_t steps);

    // This is separate from step(), because a CUDA graph may replay step().
    void setRate(float rate);
    // It changes nothing if `skip` is defined and holds 1.
    void step(const at::Tensor& gradients, const at::Tensor& skip = {});

private:
    const TrainingSettings& m_settings;
    at::Tensor m_parameters;
    at::Tensor m_state;
    std::vector<at::Tensor> m_averages; // the state's rows
    at::Tensor m_stepCount;
    float m_rate = 0;
    at::Tensor m_rateOnGpu;
};

// Scales the gradients down to `limit` if their norm is greater; a limit of 0 is none. When they are a shard,
// `addOtherShards` must add the other shards' squared norms to its argument.
void clipGradients(const at::Tensor& gradients, double limit,
                   const std::function<void(const at::Tensor&)>& addOtherShards = {});

} // namespace trainyard
