#pragma once

#include "protocol/metric_lines.h"
#include "workers/runtimes/networks/weights.h"

namespace trainyard {

// The norms of each layer's gradients and weights, as the metrics layers/grad_norm/NN.LAYER and
// layers/weight_norm/NN.LAYER.
class LayerNorms {
public:
    // `gradients` has the layout of the weights' flat buffer.
    LayerNorms(const Weights& weights, const at::Tensor& gradients, std::int64_t totalSteps);

    // True for about a hundred steps of a training, since measuring reads every weight and waits for a GPU.
    bool isDue(std::int64_t step) const
    {
        return step == 1 || step == m_totalSteps || step % m_interval == 0;
    }
    MetricLine measure(std::int64_t step) const;

private:
    std::int64_t m_totalSteps;
    std::int64_t m_interval;
    std::vector<std::string> m_names;
    std::vector<at::Tensor> m_ranges; // one for each name
};

} // namespace trainyard
