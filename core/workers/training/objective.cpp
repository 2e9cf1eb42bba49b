#include "workers/training/objective.h"

#include <ATen/ops/cross_entropy_loss.h>
#include <ATen/ops/mse_loss.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/tensor.h>
#include <c10/core/GradMode.h>

// <ATen/autocast_mode.h> brings in every operator, which takes half a minute to compile.
namespace at::autocast {
// NOLINTBEGIN(readability-identifier-naming)
TORCH_API void set_autocast_enabled(at::DeviceType deviceType, bool enabled);
TORCH_API void set_autocast_dtype(at::DeviceType deviceType, at::ScalarType dtype);
TORCH_API void set_autocast_cache_enabled(bool enabled);
// NOLINTEND(readability-identifier-naming)
} // namespace at::autocast

namespace trainyard {
namespace {

// Products and convolutions run in that type meanwhile. The weights and their gradients stay 32-bit.
class Autocast {
public:
    Autocast(at::DeviceType device, at::ScalarType type) : m_device(device)
    {
        at::autocast::set_autocast_dtype(device, type);
        // A cached copy of a weight would outlive its step.
        at::autocast::set_autocast_cache_enabled(false);
        at::autocast::set_autocast_enabled(device, true);
    }
    Autocast(const Autocast&) = delete;
    Autocast& operator=(const Autocast&) = delete;
    ~Autocast() { at::autocast::set_autocast_enabled(m_device, false); }

private:
    at::DeviceType m_device;
};

} // namespace

Objective::Objective(const Network& network, const Target& target, const std::vector<float>& classWeights,
                     at::ScalarType precision)
    : m_network(network), m_isRegression(target.isRegression()), m_precision(precision)
{
    if (!classWeights.empty())
        m_classWeights = at::tensor(classWeights, at::kFloat).to(network.weights().flat().device());
}

at::Tensor Objective::outputsFor(const Batch& batch, bool training) const
{
    if (m_precision == at::kFloat)
        return m_network.forward(batch.inputs, training);
    const Autocast autocast(batch.inputs.device().type(), m_precision);
    return m_network.forward(batch.inputs, training).to(at::kFloat);
}

at::Tensor Objective::lossOf(const at::Tensor& outputs, const at::Tensor& targets) const
{
    if (m_isRegression)
        return at::mse_loss(outputs.squeeze(1), targets, at::Reduction::Sum);
    return at::cross_entropy_loss(outputs, targets.to(at::kLong), m_classWeights, at::Reduction::Sum);
}

at::Tensor Objective::trainingLoss(const Batch& batch) const
{
    return lossOf(outputsFor(batch, true), batch.targets);
}

at::Tensor Objective::score(const Batch& batch) const
{
    const c10::NoGradGuard noGradients;
    const at::Tensor outputs = outputsFor(batch, false);
    const at::Tensor loss = lossOf(outputs, batch.targets);
    const at::Tensor unweighted =
        m_classWeights.defined()
            ? at::cross_entropy_loss(outputs, batch.targets.to(at::kLong), {}, at::Reduction::Sum)
            : loss;
    return at::stack({loss.to(at::kDouble), outputs.argmax(1).eq(batch.targets).sum(at::kDouble),
                      unweighted.to(at::kDouble)});
}

} // namespace trainyard
