#pragma once

#include "models/safetensors.h"

#include <ATen/core/Tensor.h>

namespace trainyard {

// A multi-layer perceptron whose parameters are views of one flat buffer, so that the optimiser and the
// all-reduce each take one call however many layers there are.
class Network {
public:
    explicit Network(const std::vector<std::int64_t>& widths, at::ScalarType precision = at::kFloat);

    void initialise(std::uint64_t seed);
    // Makes backward passes add into `gradients`, which is laid out like parameters().
    void collectGradientsIn(const at::Tensor& gradients);
    const at::Tensor& parameters() const { return m_flat; }

    at::Tensor forward(const at::Tensor& inputs, double dropout = 0) const;

    // Named and shaped as a PyTorch ModuleList `layers` of Linear modules would have them.
    StoredTensors weights() const;
    void load(const StoredTensors& weights);

private:
    std::string nameOf(std::size_t view) const;

    at::Tensor m_flat;
    std::vector<at::Tensor> m_views; // each layer's weight, then its bias
};

} // namespace trainyard
