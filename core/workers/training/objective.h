#pragma once

#include "workers/training/batches.h"

namespace trainyard {

// A network with its loss: squared error or cross-entropy, summed over a batch on the network's device.
class Objective {
public:
    Objective(const Network& network, const Target& target, const std::vector<float>& classWeights,
              at::ScalarType precision);

    at::ScalarType precision() const { return m_precision; }
    at::Tensor trainingLoss(const Batch& batch) const;
    // The loss, how many rows are classified correctly, and the loss without class weights, as three doubles.
    at::Tensor score(const Batch& batch) const;

private:
    at::Tensor outputsFor(const Batch& batch, bool training) const;
    at::Tensor lossOf(const at::Tensor& outputs, const at::Tensor& targets) const;

    const Network& m_network;
    bool m_isRegression;
    at::ScalarType m_precision;
    at::Tensor m_classWeights; // undefined if all classes weigh the same
};

} // namespace trainyard
