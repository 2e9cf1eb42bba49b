#include "workers/runtimes/networks/layers.h"

#include "base/error.h"
#include "protocol/layer_list.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/ops/batch_norm.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/dropout.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/gelu.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/max_pool2d.h>
#include <ATen/ops/ones.h>
#include <ATen/ops/zeros.h>

#include <array>
#include <cmath>

namespace trainyard {
namespace {

using enum Layer::Kind;

class Builder {
public:
    Builder(Shape shape, std::uint64_t seed, Weights& weights)
        : m_shape(std::move(shape)), m_generator(at::detail::createCPUGenerator(seed)), m_weights(weights)
    {
    }

    // `mayOverwrite` says that nothing needs the layer's input afterwards.
    Stage build(const Layer& layer, bool mayOverwrite)
    {
        if (layer.needsImages() && m_shape.size() != 3)
            throw badInput("conv, residual and the pools work on images, so they must come before any dense "
                           "or global_pool layer.");
        switch (layer.kind) {
        case Dense:
            return dense(nextName(), layer.size);
        case Conv:
            return convolution(nextName(), layer, true);
        case Residual:
            return residual(nextName(), layer);
        case BatchNorm:
            return batchNorm(nextName());
        case Relu:
            return
                [=](const at::Tensor& values, bool) { return mayOverwrite ? values.relu_() : values.relu(); };
        case Gelu:
            return [](const at::Tensor& values, bool) { return at::gelu(values); };
        case MaxPool:
            return maxPool(layer.size);
        case GlobalPool:
            m_shape.resize(1);
            return [](const at::Tensor& values, bool) { return values.mean({2, 3}); };
        case Dropout:
            break;
        }
        return [share = layer.share](const at::Tensor& values, bool training) {
            return at::dropout(values, share, training);
        };
    }

private:
    std::string nextName() { return phrase("layers.%1.", m_named++); }

    at::Tensor random(const std::string& name, const Shape& shape, double inputs)
    {
        constexpr double kMaxParameters = 1e9;
        double count = 1;
        for (const std::int64_t side : shape)
            count *= static_cast<double>(side);
        m_parameters += count;
        if (m_parameters > kMaxParameters)
            throw badInput(phrase("The network would have more than %1 parameters.", kMaxParameters));
        const double bound = 1 / std::sqrt(inputs);
        const at::Tensor values = at::empty(shape).uniform_(-bound, bound, m_generator);
        // Such filters make convolutions take and give that layout, which is the faster one.
        return m_weights.addLearned(name, shape.size() == 4 ? values.clone(at::MemoryFormat::ChannelsLast)
                                                            : values);
    }

    Stage dense(const std::string& name, std::int64_t units)
    {
        const std::int64_t inputs = c10::multiply_integers(m_shape);
        const at::Tensor weight = random(name + "weight", {units, inputs}, static_cast<double>(inputs));
        const at::Tensor bias = random(name + "bias", {units}, static_cast<double>(inputs));
        m_shape = {units};
        return [=](const at::Tensor& values, bool) { return at::linear(values.flatten(1), weight, bias); };
    }

    Stage convolution(const std::string& name, const Layer& layer, bool withBias)
    {
        const std::int64_t padding = layer.kernel / 2;
        const double inputs =
            static_cast<double>(m_shape[0]) * static_cast<double>(layer.kernel * layer.kernel);
        const at::Tensor weight =
            random(name + "weight", {layer.size, m_shape[0], layer.kernel, layer.kernel}, inputs);
        const at::Tensor bias = withBias ? random(name + "bias", {layer.size}, inputs) : at::Tensor();
        const auto side = [&](std::int64_t before) {
            return (before + 2 * padding - layer.kernel) / layer.stride + 1;
        };
        m_shape = {layer.size, side(m_shape[1]), side(m_shape[2])};
        return [=, stride = layer.stride](const at::Tensor& values, bool) {
            return at::conv2d(values, weight, bias, stride, padding);
        };
    }

    Stage batchNorm(const std::string& name)
    {
        const at::Tensor weight = m_weights.addLearned(name + "weight", at::ones({m_shape[0]}));
        const at::Tensor bias = m_weights.addLearned(name + "bias", at::zeros({m_shape[0]}));
        const at::Tensor mean = m_weights.addTracked(name + "running_mean", at::zeros({m_shape[0]}));
        const at::Tensor variance = m_weights.addTracked(name + "running_var", at::ones({m_shape[0]}));
        return [=](const at::Tensor& values, bool training) {
            // One value has no variance, and a last batch may leave a rank with one row.
            const bool measurable = values.numel() > values.size(1);
            return at::batch_norm(values, weight, bias, mean, variance, training && measurable, 0.1, 1e-5,
                                  true);
        };
    }

    // ResNet's basic block, with torchvision's names.
    Stage residual(const std::string& name, const Layer& layer)
    {
        const Shape before = m_shape;
        const Stage conv1 = convolution(name + "conv1.", layer, false);
        const Stage norm1 = batchNorm(name + "bn1.");
        const Stage conv2 = convolution(name + "conv2.", {Conv, layer.size}, false);
        const Stage norm2 = batchNorm(name + "bn2.");
        std::vector<Stage> shortcut;
        if (layer.stride != 1 || layer.size != before[0]) {
            m_shape = before;
            shortcut.push_back(
                convolution(name + "downsample.0.", {Conv, layer.size, 1, layer.stride}, false));
            shortcut.push_back(batchNorm(name + "downsample.1."));
        }
        return [=](const at::Tensor& values, bool training) {
            const at::Tensor inner = norm1(conv1(values, training), training).relu_();
            at::Tensor skipped = values;
            for (const Stage& stage : shortcut)
                skipped = stage(skipped, training);
            return norm2(conv2(inner, training), training).add_(skipped).relu_();
        };
    }

    Stage maxPool(std::int64_t side)
    {
        if (side > std::min(m_shape[1], m_shape[2]))
            throw badInput(phrase("max_pool %1 comes where the images have shrunk to %2×%3.", side,
                                  m_shape[2], m_shape[1]));
        m_shape = {m_shape[0], m_shape[1] / side, m_shape[2] / side};
        return [=](const at::Tensor& values, bool) { return at::max_pool2d(values, side); };
    }

    Shape m_shape;
    at::Generator m_generator;
    Weights& m_weights;
    int m_named = 0;
    double m_parameters = 0;
};

} // namespace

std::vector<Stage> buildLayers(const Strings& layers, Shape shape, std::uint64_t seed, Weights& weights)
{
    std::vector<Layer> parsed;
    for (const auto& text : layers) {
        parsed.push_back(Layer::parse(text));
        // The two commute, and after the pool there are fewer values to rectify.
        if (const auto last = parsed.rbegin();
            parsed.size() > 1 && last->kind == MaxPool && last[1].kind == Relu)
            std::swap(last[0], last[1]);
    }
    Builder builder(std::move(shape), seed, weights);
    std::vector<Stage> stages;
    bool mayOverwrite = false;
    for (const Layer& layer : parsed) {
        stages.push_back(builder.build(layer, mayOverwrite));
        mayOverwrite = contains(std::array{Dense, Conv, BatchNorm, MaxPool}, layer.kind);
    }
    return stages;
}

} // namespace trainyard
