#include "workers/training/layer_norms.h"

#include "base/text.h"
#include "workers/runtimes/gpu.h"

#include <ATen/ops/empty.h>
#include <ATen/ops/linalg_vector_norm.h>
#include <ATen/ops/stack.h>

#include <algorithm>

namespace trainyard {
namespace {

struct LayerRange {
    std::string name;
    std::int64_t begin = 0;
    std::int64_t end = 0;
};

// A layer's weight and bias lie side by side in the flat buffer, with only zeros between them.
std::vector<LayerRange> layerRangesOf(const Weights& weights)
{
    std::vector<LayerRange> layers;
    for (const auto& tensor : weights.learned()) {
        const std::string whole = weights.nameOf(tensor);
        const std::string name = whole.substr(0, whole.rfind('.'));
        if (layers.empty() || layers.back().name != name)
            layers.push_back({name, tensor.storage_offset()});
        layers.back().end = tensor.storage_offset() + tensor.numel();
    }
    return layers;
}

} // namespace

LayerNorms::LayerNorms(const Weights& weights, const at::Tensor& gradients, std::int64_t totalSteps)
    : m_totalSteps(totalSteps),
      m_interval(std::clamp<std::int64_t>(totalSteps / 100, 10, 500)),
      m_arrived(gradients.device().type())
{
    // Neighbours share a row where two digits would not number them all.
    constexpr std::size_t kMostRows = 100;
    constexpr std::size_t kLongestName = 200;
    const auto layers = layerRangesOf(weights);
    const std::size_t perRow = (layers.size() + kMostRows - 1) / kMostRows;
    for (std::size_t first = 0, row = 0; first < layers.size(); first += perRow, ++row) {
        const std::int64_t begin = layers[first].begin;
        const std::int64_t end = layers[std::min(first + perRow, layers.size()) - 1].end;
        const std::string label =
            phrase("%1%2.%3", row < 10 ? "0" : "", row, shortened(layers[first].name, kLongestName));
        m_names.insert(m_names.end(), {"layers/grad_norm/" + label, "layers/weight_norm/" + label});
        m_ranges.insert(m_ranges.end(),
                        {gradients.slice(0, begin, end), weights.flat().slice(0, begin, end)});
    }
    m_values = at::empty({std::ssize(m_ranges)}, at::TensorOptions().pinned_memory(!gradients.is_cpu()));
}

void LayerNorms::measure(std::int64_t step)
{
    std::vector<at::Tensor> norms;
    norms.reserve(m_ranges.size());
    for (const auto& range : m_ranges)
        norms.push_back(at::linalg_vector_norm(range));
    m_values.copy_(at::stack(norms), true);
    if (!norms.front().is_cpu())
        m_arrived.record(currentGpuStream());
    m_measuredAt = step;
}

std::optional<MetricLine> LayerNorms::takeBefore(std::int64_t step)
{
    if (!m_measuredAt || *m_measuredAt >= step)
        return std::nullopt;
    if (m_arrived.was_marked_for_recording())
        m_arrived.synchronize();
    MetricLine line{.step = std::exchange(m_measuredAt, std::nullopt)};
    line.values.reserve(m_names.size());
    for (std::size_t i = 0; i < m_names.size(); ++i)
        line.values.emplace_back(m_names[i], m_values.const_data_ptr<float>()[i]);
    return line;
}

} // namespace trainyard
