#pragma once

#include "protocol/metric_lines.h"
#include "workers/runtimes/networks/weights.h"

#include <c10/core/Event.h>

namespace trainyard {

// The norms of each layer's gradients and weights, as the metrics layers/grad_norm/NN.LAYER and
// layers/weight_norm/NN.LAYER.
class LayerNorms {
public:
    // `gradients` has the layout of the weights' flat buffer.
    LayerNorms(const Weights& weights, const at::Tensor& gradients, std::int64_t totalSteps);

    // True for about a hundred steps of a training, since measuring reads every weight.
    bool isDue(std::int64_t step) const
    {
        return step == 1 || step == m_totalSteps || step % m_interval == 0;
    }
    // On a GPU, this only queues the work.
    void measure(std::int64_t step);
    // Gives the last measurement once, if it is of a step before that one.
    std::optional<MetricLine> takeBefore(std::int64_t step);

private:
    std::int64_t m_totalSteps;
    std::int64_t m_interval;
    std::vector<std::string> m_names;
    std::vector<at::Tensor> m_ranges; // one for each name
    std::optional<std::int64_t> m_measuredAt;
    at::Tensor m_values; // on the host
    c10::Event m_arrived;
};

} // namespace trainyard
