#include "workers/runtimes/gpu.h"
#include "workers/runtimes/networks/network.h"
#include "workers/runtimes/table_encoding.h"
#include "workers/runtimes/torch_errors.h"
#include "workers/runtimes/trees.h"

#include <ATen/Parallel.h>
#include <c10/core/GradMode.h>

namespace trainyard {
namespace {

Scorer networkScorer(const ModelManifest& manifest, const fs::path& folder, int threads, bool onGpu)
{
    at::set_num_threads(threads);
    const at::Device device = onGpu ? claimGpu(true) : at::kCPU;
    // Where it is cheap, in double precision, so that a row's answer does not visibly depend on the rows
    // batched with it.
    const auto network = std::make_shared<Network>(
        manifest, NetworkSetup{.module = {folder / kModelModuleFile, {}, kModelModuleFile},
                               .device = device,
                               .precision = manifest.image || manifest.hasModule ? at::kFloat : at::kDouble});
    network->weights().load(
        Safetensors::decode(readFile(folder / kModelWeightsFile), "The model's weights file").tensors);
    return [network, device, isRegression = manifest.target.isRegression()](std::string_view encoded,
                                                                            std::int64_t rows) {
        const c10::NoGradGuard noGradients;
        const at::Tensor inputs = network->emptyInputs(rows);
        std::ranges::copy(encoded, static_cast<char*>(inputs.mutable_data_ptr()));
        const at::Tensor raw = network->forward(inputs.to(device), false).to(at::kCPU, at::kDouble);
        const at::Tensor outputs = (isRegression ? raw : raw.softmax(1)).contiguous();
        const auto* first = outputs.const_data_ptr<double>();
        return Numbers(first, first + outputs.numel());
    };
}

class BuiltInRuntime : public Runtime {
public:
    // Trees are always scored on the CPU.
    BuiltInRuntime(const fs::path& folder, const RuntimeSetup& setup)
        : m_manifest(ModelManifest::read(folder)),
          m_scorer(m_manifest.kind == ModelKind::Trees
                       ? treesScorer(m_manifest, folder, setup.threads)
                       : networkScorer(m_manifest, folder, setup.threads, setup.onGpu)),
          // A convolution's outputs are many times the size of its images.
          m_bytesAtOnce(m_manifest.image && !setup.onGpu ? 128 << 10 : 8 << 20)
    {
    }

    const ModelManifest& signature() const override { return m_manifest; }

    Scores score(std::string_view encoded) override
    {
        const std::size_t rowBytes = m_manifest.encodedBytes();
        const std::size_t inputBytes = m_manifest.inputBytes();
        Numbers predicted;
        std::string inputs;
        for (std::size_t start = 0; start < encoded.size();) {
            const auto part = encoded.substr(start, (m_bytesAtOnce / inputBytes + 1) * rowBytes);
            const std::size_t rows = part.size() / rowBytes;
            inputs.resize(m_manifest.image ? 0 : rows * inputBytes);
            for (std::size_t row = 0; row * inputBytes < inputs.size(); ++row)
                m_codec.expand(&part[row * rowBytes], &inputs[row * inputBytes]);
            Numbers outputs;
            try {
                outputs = m_scorer(m_manifest.image ? part : inputs, static_cast<std::int64_t>(rows));
            } catch (const std::exception& exception) {
                if (rows == 1 || !isOutOfMemory(exception))
                    throw;
                m_bytesAtOnce = rows / 2 * inputBytes - 1;
                continue;
            }
            start += part.size();
            for (const double value : outputs)
                predicted.push_back(m_manifest.target.isRegression()
                                        ? value * m_manifest.target.scale + m_manifest.target.mean
                                        : value);
        }
        return {predicted};
    }

private:
    ModelManifest m_manifest;
    RowCodec m_codec{m_manifest};
    Scorer m_scorer;
    std::size_t m_bytesAtOnce; // lowered when the memory runs out
};

} // namespace

std::unique_ptr<Runtime> loadBuiltIn(const ModelFiles& files, const RuntimeSetup& setup)
{
    return std::make_unique<BuiltInRuntime>(files.path, setup);
}

} // namespace trainyard
