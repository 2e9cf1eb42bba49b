#pragma once

#include <ATen/core/Tensor.h>
#include <ATen/ops/zeros.h>

namespace trainyard {

// What the workers add up in each step, in one buffer so that one exchange carries it all.
struct StepTotals {
    explicit StepTotals(const at::Tensor& parameters)
        : all(at::zeros({parameters.numel() + 2}, parameters.device())),
          gradients(all.slice(0, 0, -2)),
          tail(all.slice(0, -2)),
          loss(tail[0]),
          stopVotes(tail[1])
    {
    }

    at::Tensor all;
    at::Tensor gradients;
    at::Tensor tail; // a view of `loss` and `stopVotes`
    at::Tensor loss;
    at::Tensor stopVotes; // counts the workers asked to stop, so that all stop after the same step
};

} // namespace trainyard
