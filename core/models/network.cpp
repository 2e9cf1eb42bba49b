#include "models/network.h"

#include "base/text.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/ops/dropout.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/relu.h>
#include <ATen/ops/zeros.h>

#include <algorithm>

namespace trainyard {

Network::Network(const std::vector<std::int64_t>& widths, at::ScalarType precision)
{
    constexpr double kMaxParameters = 1e9;
    double count = 0;
    for (std::size_t layer = 1; layer < widths.size(); ++layer)
        count += static_cast<double>(widths[layer - 1] + 1) * static_cast<double>(widths[layer]);
    if (count > kMaxParameters)
        throw badInput(
            phrase("The network would have %1 parameters; the limit is %2.", count, kMaxParameters));

    m_flat = at::zeros({static_cast<std::int64_t>(count)}, precision);
    std::int64_t offset = 0;
    const auto take = [&](at::IntArrayRef shape) {
        const std::int64_t size = c10::multiply_integers(shape);
        // variable_data() shares the memory but not the autograd history, so each view is a leaf.
        m_views.push_back(m_flat.narrow(0, offset, size).view(shape).variable_data());
        offset += size;
    };
    for (std::size_t layer = 1; layer < widths.size(); ++layer) {
        take({widths[layer], widths[layer - 1]});
        take({widths[layer]});
    }
}

void Network::initialise(std::uint64_t seed)
{
    const auto generator = at::detail::createCPUGenerator(seed);
    for (std::size_t view = 0; view < m_views.size(); ++view) {
        const double bound = 1 / std::sqrt(static_cast<double>(m_views[view - view % 2].size(1)));
        m_views[view].uniform_(-bound, bound, generator);
    }
}

void Network::collectGradientsIn(const at::Tensor& gradients)
{
    for (auto& view : m_views) {
        view.requires_grad_(true);
        view.mutable_grad() = gradients.narrow(0, view.storage_offset(), view.numel()).view(view.sizes());
    }
}

at::Tensor Network::forward(const at::Tensor& inputs, double dropout) const
{
    at::Tensor values = inputs;
    for (std::size_t view = 0; view < m_views.size(); view += 2) {
        if (view > 0)
            values = at::dropout(at::relu_(values), dropout, dropout > 0);
        values = at::linear(values, m_views[view], m_views[view + 1]);
    }
    return values;
}

std::string Network::nameOf(std::size_t view) const
{
    return phrase("layers.%1.%2", view / 2, m_views[view].dim() == 2 ? "weight" : "bias");
}

StoredTensors Network::weights() const
{
    StoredTensors stored;
    for (std::size_t view = 0; view < m_views.size(); ++view) {
        const auto* first = m_views[view].const_data_ptr<float>();
        stored[nameOf(view)] = {m_views[view].sizes().vec(), {first, first + m_views[view].numel()}};
    }
    return stored;
}

void Network::load(const StoredTensors& weights)
{
    for (std::size_t view = 0; view < m_views.size(); ++view) {
        const auto stored = weights.find(nameOf(view));
        if (stored == weights.end() || m_views[view].sizes() != stored->second.shape ||
            m_views[view].numel() != std::ssize(stored->second.values))
            throw badInput(phrase("The model's weights do not match its manifest at %1.", nameOf(view)));
        const at::Tensor values = at::zeros(stored->second.shape, at::kFloat);
        std::ranges::copy(stored->second.values, values.mutable_data_ptr<float>());
        m_views[view].copy_(values);
    }
}

} // namespace trainyard
