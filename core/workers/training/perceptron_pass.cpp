#include "workers/training/perceptron_pass.h"

#include "protocol/layer_list.h"

#include <ATen/ops/addmm_cpu_dispatch.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/mm_cpu_dispatch.h>

#include <cmath>
#include <span>

namespace trainyard {
namespace {

std::span<float> valuesOf(const at::Tensor& tensor)
{
    return {tensor.mutable_data_ptr<float>(), static_cast<std::size_t>(tensor.numel())};
}

// Visits each row of a matrix together with `vector`, value by value.
template <typename Visit>
void forEachRow(const at::Tensor& matrix, const at::Tensor& vector, Visit visit)
{
    const auto cells = valuesOf(matrix);
    const auto values = valuesOf(vector);
    for (std::size_t start = 0; start < cells.size(); start += values.size()) {
        for (std::size_t column = 0; column < values.size(); ++column)
            visit(cells[start + column], values[column]);
    }
}

} // namespace

bool PerceptronPass::suits(const ModelManifest& manifest)
{
    bool plain = !manifest.image && !manifest.hasModule && manifest.layers.size() % 2 == 0;
    for (std::size_t place = 0; place < manifest.layers.size(); ++place)
        plain = plain && Layer::parse(manifest.layers[place]).kind ==
                             (place % 2 == 0 ? Layer::Kind::Dense : Layer::Kind::Relu);
    return plain;
}

PerceptronPass::PerceptronPass(const Weights& weights, bool isRegression, std::vector<float> classWeights)
    : m_isRegression(isRegression), m_classWeights(std::move(classWeights))
{
    for (std::size_t place = 0; place < weights.learned().size(); place += 2) {
        const at::Tensor& weight = weights.learned()[place];
        const at::Tensor& bias = weights.learned()[place + 1];
        m_layers.push_back({weight.detach(), weight.detach().t(), weight.grad(), bias.detach(), bias.grad()});
    }
}

float PerceptronPass::run(const Batch& batch, float scale)
{
    const at::Tensor* inputs = &batch.inputs;
    for (Dense& layer : m_layers) {
        if (!layer.transposedSlopes.defined() || layer.transposedSlopes.size(1) != batch.size()) {
            layer.outputs = at::empty({batch.size(), layer.bias.size(0)});
            layer.slopes = at::empty(layer.outputs.sizes());
            layer.transposedSlopes = layer.slopes.t();
        }
        at::cpu::mm_out(layer.outputs, *inputs, layer.transposedWeight);
        const float floor = &layer == &m_layers.back() ? -INFINITY : 0;
        forEachRow(layer.outputs, layer.bias,
                   [floor](float& output, float bias) { output = std::max(output + bias, floor); });
        inputs = &layer.outputs;
    }
    const float loss = setOutputSlopes(batch.targets, scale);
    for (auto layer = m_layers.rbegin(); layer != m_layers.rend(); ++layer) {
        const auto before = std::next(layer);
        const bool isFirst = before == m_layers.rend();
        at::cpu::addmm_(layer->weightGradient, layer->transposedSlopes,
                        isFirst ? batch.inputs : before->outputs);
        forEachRow(layer->slopes, layer->biasGradient,
                   [](float slope, float& gradient) { gradient += slope; });
        if (!isFirst) {
            at::cpu::mm_out(before->slopes, layer->slopes, layer->weight);
            forEachRow(before->slopes, before->outputs,
                       [](float& slope, float output) { slope = output > 0 ? slope : 0; });
        }
    }
    return loss;
}

float PerceptronPass::setOutputSlopes(const at::Tensor& targets, float scale) const
{
    const auto width = static_cast<std::size_t>(m_layers.back().bias.size(0));
    auto outputs = valuesOf(m_layers.back().outputs);
    auto slopes = valuesOf(m_layers.back().slopes);
    double loss = 0;
    for (const float target : valuesOf(targets)) {
        if (m_isRegression) {
            const float error = outputs[0] - target;
            loss += scale * error * error;
            slopes[0] = 2 * scale * error;
        } else {
            const auto actual = static_cast<std::size_t>(target);
            const float weight = m_classWeights.empty() ? scale : scale * m_classWeights[actual];
            const float highest = std::ranges::max(outputs.first(width));
            float total = 0;
            for (std::size_t index = 0; index < width; ++index) {
                slopes[index] = std::exp(outputs[index] - highest);
                total += slopes[index];
            }
            for (float& slope : slopes.first(width))
                slope *= weight / total;
            slopes[actual] -= weight;
            loss += weight * (std::log(total) + (highest - outputs[actual]));
        }
        outputs = outputs.subspan(width);
        slopes = slopes.subspan(width);
    }
    return static_cast<float>(loss);
}

} // namespace trainyard
