#pragma once

#include <ATen/core/Tensor.h>
#include <ATen/ops/tensor.h>
#include <ATen/ops/zeros.h>

namespace trainyard {

// What a worker and a server say to each other. A receiver must know a message's size, and each message costs
// a round trip, so all have one size and the request travels with the values.
struct ShardMessage {
    enum class Request : std::uint8_t {
        Push,      // gradients; answered with the new parameters, or by a reducer with the sum
        Pull,      // answered with the parameters
        Load,      // parameters, followed by the optimiser's state and its step count
        SendState, // answered with the optimiser's state
        Leave,
    };

    explicit ShardMessage(std::int64_t size, bool pinned = false)
        : all(at::zeros({size + 4}, at::TensorOptions().pinned_memory(pinned))),
          summed(all.slice(0, 0, -2)),
          values(all.slice(0, 0, size)),
          tail(all.slice(0, size, size + 2))
    {
    }

    void set(Request request, float rate = 0) const
    {
        float* const end = all.mutable_data_ptr<float>() + all.numel();
        end[-2] = rate;
        end[-1] = static_cast<float>(request);
    }
    float rate() const { return all.const_data_ptr<float>()[all.numel() - 2]; }
    Request request() const
    {
        return static_cast<Request>(static_cast<int>(all.const_data_ptr<float>()[all.numel() - 1]));
    }

    at::Tensor all;
    at::Tensor summed; // a view of `values` and `tail`
    at::Tensor values;
    at::Tensor tail; // as in StepTotals
};

inline at::Tensor numberMessage(std::int64_t number = 0)
{
    return at::tensor({number}, at::kLong);
}

} // namespace trainyard
