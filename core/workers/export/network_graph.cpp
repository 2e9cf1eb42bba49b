#include "protocol/layer_list.h"
#include "workers/export/model_graph.h"
#include "workers/runtimes/safetensors.h"

namespace trainyard {
namespace {

// Fills, standardises and tames every column, as RowCodec::encode() does with a number.
std::string standardised(OnnxGraph& graph, const Features& features, const std::string& meanings,
                         const std::string& missing)
{
    const auto each = [&](double Feature::* field) {
        Doubles values;
        for (const auto& feature : features)
            values.push_back(feature.*field);
        return graph.doubles(values);
    };
    constexpr double kLinearUpTo = 3;
    const std::string filled = graph.apply("Where", {missing, each(&Feature::fill), meanings});
    const std::string scores =
        graph.apply("Div", {graph.apply("Sub", {filled, each(&Feature::mean)}), each(&Feature::scale)});
    const std::string linear = graph.apply(
        "Min", {graph.apply("Max", {scores, graph.doubles({-kLinearUpTo})}), graph.doubles({kLinearUpTo})});
    const std::string excess = graph.apply("Abs", {graph.apply("Sub", {scores, linear})});
    const std::string compressed = graph.apply("Log", {graph.apply("Add", {excess, graph.doubles({1})})});
    return graph.apply("Add", {linear, graph.apply("Mul", {graph.apply("Sign", {scores}), compressed})});
}

// As RowCodec::expand() gives them. All columns are worked on at once, so a wide table needs few nodes.
std::string tableInputs(OnnxGraph& graph, const Features& features)
{
    const std::string meanings = addMeanings(graph, features);
    const std::string missing = graph.apply("IsNaN", {meanings});
    Strings parts{standardised(graph, features, meanings, missing), missing};

    const std::int64_t count = std::ssize(features);
    Integers order; // each input's place among the joined parts
    Integers owners;
    Floats categories;
    for (std::int64_t column = 0; const auto& feature : features) {
        if (!feature.categorical)
            order.push_back(column);
        for (std::size_t category = 0; category < feature.categories.size(); ++category) {
            order.push_back(2 * count + std::ssize(owners));
            owners.push_back(column);
            categories.push_back(static_cast<float>(category));
        }
        if (feature.flagsMissing)
            order.push_back(count + column);
        ++column;
    }
    const auto pick = [&](const std::string& values, const Integers& columns) {
        return graph.apply("Gather", {values, graph.integers(columns)}, {{"axis", 1}});
    };
    if (!owners.empty())
        parts.push_back(graph.apply(
            "Equal", {pick(graph.cast(meanings, OnnxType::Float), owners), graph.floats(categories)}));
    for (auto& part : parts)
        part = graph.cast(part, OnnxType::Float);
    return pick(graph.joinColumns(parts), order);
}

std::string imageInputs(OnnxGraph& graph, const ImageInput& image)
{
    const auto [height, width, channels] = image.shape;
    const std::string pixels = graph.input(image.name, OnnxType::Uint8, {height, width, channels});
    const std::string shares = graph.apply("Div", {graph.cast(pixels, OnnxType::Float), graph.floats({255})});
    return graph.apply("Transpose", {shares}, {{"perm", Integers{0, 3, 1, 2}}});
}

// The counterpart of runtimes/networks/layers.cpp, in evaluation mode.
class LayerWriter {
public:
    LayerWriter(OnnxGraph& graph, NamedTensors weights) : m_graph(graph), m_weights(std::move(weights)) {}

    std::string add(const Layer& layer, const std::string& values)
    {
        using enum Layer::Kind;
        switch (layer.kind) {
        case Dense:
            return dense(nextName(), values);
        case Conv:
            return convolution(nextName(), values, layer.stride);
        case Residual:
            return residual(nextName(), values, layer.stride);
        case BatchNorm:
            return batchNorm(nextName(), values);
        case Relu:
            return m_graph.apply("Relu", {values});
        case Gelu:
            return m_graph.apply("Gelu", {values});
        case MaxPool:
            return m_graph.apply(
                "MaxPool", {values},
                {{"kernel_shape", Integers(2, layer.size)}, {"strides", Integers(2, layer.size)}});
        case GlobalPool:
            return m_graph.apply("Flatten", {m_graph.apply("GlobalAveragePool", {values})});
        case Dropout:
            break;
        }
        return values;
    }

private:
    std::string nextName() { return phrase("layers.%1.", m_named++); }

    std::string weight(const std::string& name)
    {
        const at::Tensor values = m_weights.at(name).to(at::kFloat).contiguous();
        return m_graph.tensor(OnnxType::Float, values.sizes().vec(),
                              {static_cast<const char*>(values.const_data_ptr()), values.nbytes()});
    }

    std::string dense(const std::string& name, const std::string& values)
    {
        return m_graph.apply(
            "Gemm", {m_graph.apply("Flatten", {values}), weight(name + "weight"), weight(name + "bias")},
            {{"transB", 1}});
    }

    std::string convolution(const std::string& name, const std::string& values, std::int64_t stride)
    {
        const std::int64_t kernel = m_weights.at(name + "weight").size(-1);
        Strings inputs{values, weight(name + "weight")};
        if (m_weights.contains(name + "bias"))
            inputs.push_back(weight(name + "bias"));
        return m_graph.apply("Conv", inputs,
                             {{"kernel_shape", Integers(2, kernel)},
                              {"pads", Integers(4, kernel / 2)},
                              {"strides", Integers(2, stride)}});
    }

    std::string batchNorm(const std::string& name, const std::string& values)
    {
        return m_graph.apply("BatchNormalization",
                             {values, weight(name + "weight"), weight(name + "bias"),
                              weight(name + "running_mean"), weight(name + "running_var")});
    }

    std::string residual(const std::string& name, const std::string& values, std::int64_t stride)
    {
        std::string inner = batchNorm(name + "bn1.", convolution(name + "conv1.", values, stride));
        inner = batchNorm(name + "bn2.", convolution(name + "conv2.", m_graph.apply("Relu", {inner}), 1));
        const std::string skipped =
            m_weights.contains(name + "downsample.0.weight")
                ? batchNorm(name + "downsample.1.", convolution(name + "downsample.0.", values, stride))
                : values;
        return m_graph.apply("Relu", {m_graph.apply("Add", {inner, skipped})});
    }

    OnnxGraph& m_graph;
    NamedTensors m_weights;
    int m_named = 0;
};

} // namespace

std::string addNetwork(OnnxGraph& graph, const ModelManifest& manifest, const fs::path& modelFolder)
{
    LayerWriter layers(
        graph,
        Safetensors::decode(readFile(modelFolder / kModelWeightsFile), "The model's weights file").tensors);
    std::string values =
        manifest.image ? imageInputs(graph, *manifest.image) : tableInputs(graph, manifest.features);
    for (const auto& text : manifest.layers)
        values = layers.add(Layer::parse(text), values);
    values = layers.add({Layer::Kind::Dense}, values);
    return manifest.target.isRegression() ? values : graph.apply("Softmax", {values});
}

} // namespace trainyard
