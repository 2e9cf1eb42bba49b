#include "workers/export/export_check.h"

#include "workers/export/model_graph.h"

#include <onnxruntime/core/session/onnxruntime_cxx_api.h>

#include <span>

namespace trainyard {
namespace {

Ort::Value columnTensor(std::span<const double> numbers)
{
    const Integers shape{std::ssize(numbers), 1};
    auto tensor =
        Ort::Value::CreateTensor<double>(Ort::AllocatorWithDefaultOptions(), shape.data(), shape.size());
    std::ranges::copy(numbers, tensor.GetTensorMutableData<double>());
    return tensor;
}

Ort::Value columnTensor(std::span<const std::string> texts)
{
    const Integers shape{std::ssize(texts), 1};
    auto tensor = Ort::Value::CreateTensor(Ort::AllocatorWithDefaultOptions(), shape.data(), shape.size(),
                                           ONNX_TENSOR_ELEMENT_DATA_TYPE_STRING);
    for (std::size_t row = 0; row < texts.size(); ++row)
        std::ranges::copy(texts[row], tensor.GetResizedStringTensorElementBuffer(row, texts[row].size()));
    return tensor;
}

Ort::Value imageTensor(const ImageShape& image, std::string_view pixels)
{
    const Integers shape{static_cast<std::int64_t>(pixels.size() / image.bytes()), image.height, image.width,
                         image.channels};
    auto tensor = Ort::Value::CreateTensor<std::uint8_t>(Ort::AllocatorWithDefaultOptions(), shape.data(),
                                                         shape.size());
    std::ranges::copy(pixels, tensor.GetTensorMutableData<std::uint8_t>());
    return tensor;
}

class FileCheck {
public:
    FileCheck(const std::string& file, const ModelManifest& manifest) : m_manifest(manifest)
    {
        m_environment.DisableTelemetryEvents();
        Ort::SessionOptions options;
        options.SetIntraOpNumThreads(1);
        m_session = Ort::Session(m_environment, file.data(), file.size(), options);
    }

    double largestDifference() const { return m_largest; }

    void compare(const CheckRows& rows, std::size_t first, std::size_t count)
    {
        const Target& target = m_manifest.target;
        const std::vector<Ort::Value> outputs = run(rows, first, count);
        const std::size_t width = target.width();
        for (std::size_t row = 0; row < count; ++row) {
            const auto expected = std::span(rows.expected).subspan((first + row) * width, width);
            if (target.isRegression()) {
                compareValue(outputs[0].GetTensorData<double>()[row], expected[0],
                             std::max(target.scale, std::abs(expected[0] - target.mean)));
                continue;
            }
            for (std::size_t index = 0; index < width; ++index)
                compareValue(outputs[1].GetTensorData<float>()[row * width + index], expected[index], 1);
            // Rounding may decide between two classes that are all but tied.
            const std::string label = outputs[0].GetStringTensorElement(row);
            const auto chosen =
                static_cast<std::size_t>(std::ranges::find(target.classes, label) - target.classes.begin());
            if (chosen == width || expected[chosen] < std::ranges::max(expected) - 2 * tolerance())
                throw disagreement(phrase("it predicts '%1' where Trainyard does not", label));
        }
    }

private:
    // The file computes in 32-bit floats, and a convolution sums many of them.
    double tolerance() const { return m_manifest.image ? 1e-3 : 1e-4; }

    static Error disagreement(const std::string& detail)
    {
        return {ErrorCode::Internal,
                phrase("The ONNX file was not written, because it disagrees with the model: %1.", detail)};
    }

    void compareValue(double actual, double expected, double unit)
    {
        const double difference = std::abs(actual - expected);
        if (!std::isfinite(difference) || difference > tolerance() * unit)
            throw disagreement(
                phrase("it gives %1 where Trainyard gives %2", roundedText(actual), roundedText(expected)));
        m_largest = std::max(m_largest, difference);
    }

    std::vector<Ort::Value> run(const CheckRows& rows, std::size_t first, std::size_t count)
    {
        std::vector<const char*> names;
        std::vector<Ort::Value> inputs;
        if (const auto& image = m_manifest.image) {
            const std::size_t bytes = image->shape.bytes();
            names.push_back(image->name.c_str());
            inputs.push_back(imageTensor(image->shape,
                                         std::string_view(rows.pixels).substr(first * bytes, count * bytes)));
        }
        for (std::size_t column = 0; column < rows.columns.size(); ++column) {
            names.push_back(m_manifest.features[column].name.c_str());
            inputs.push_back(std::visit(
                [&](const auto& values) { return columnTensor(std::span(values).subspan(first, count)); },
                rows.columns[column]));
        }
        const std::array outputs{kOnnxPrediction, kOnnxProbabilities};
        return m_session.Run(Ort::RunOptions(), names.data(), inputs.data(), inputs.size(), outputs.data(),
                             m_manifest.target.isRegression() ? 1 : 2);
    }

    const ModelManifest& m_manifest;
    Ort::Env m_environment{ORT_LOGGING_LEVEL_FATAL};
    Ort::Session m_session{nullptr};
    double m_largest = 0;
};

} // namespace

double checkOnnxFile(const std::string& file, const ModelManifest& manifest,
                     const std::vector<CheckRows>& rowSets)
{
    const std::size_t rowsAtOnce = manifest.image ? 8 : 256;
    FileCheck check(file, manifest);
    for (const auto& rows : rowSets) {
        for (std::size_t first = 0; first < rows.count; first += rowsAtOnce)
            check.compare(rows, first, std::min(rowsAtOnce, rows.count - first));
    }
    return check.largestDifference();
}

} // namespace trainyard
