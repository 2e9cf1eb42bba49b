#pragma once

#include "workers/training/batches.h"

namespace trainyard {

// A hand-written forward and backward pass of a plain perceptron on the CPU. For a small one, recording and
// replaying the operations for autograd costs several times their arithmetic.
class PerceptronPass {
public:
    // Whether the network is only dense layers with relu between them.
    static bool suits(const ModelManifest& manifest);
    PerceptronPass(const Weights& weights, bool isRegression, std::vector<float> classWeights);

    // Adds the gradients of `scale` times the summed loss, and returns that product.
    float run(const Batch& batch, float scale);

private:
    struct Dense {
        at::Tensor weight;
        at::Tensor transposedWeight;
        at::Tensor weightGradient;
        at::Tensor bias;
        at::Tensor biasGradient;
        at::Tensor outputs;
        at::Tensor slopes; // the gradient of the loss with respect to each output
        at::Tensor transposedSlopes;
    };

    float setOutputSlopes(const at::Tensor& targets, float scale) const;

    std::vector<Dense> m_layers;
    bool m_isRegression;
    std::vector<float> m_classWeights;
};

} // namespace trainyard
