#pragma once

#include "model_format/manifest.h"
#include "workers/runtimes/networks/stage.h"

namespace trainyard {

struct NetworkSetup {
    JobInput module; // the file, when the manifest has one
    Strings frozen;
    std::uint64_t seed = 0;
    at::Device device = at::kCPU;
    at::ScalarType precision = at::kFloat;
};

// The manifest's module, then its layers, then an output layer unless the module's output already fits.
class Network {
public:
    Network(const ModelManifest& manifest, const NetworkSetup& setup);

    Weights& weights() { return m_weights; }
    const Weights& weights() const { return m_weights; }
    // Returns an uninitialised tensor, on the CPU, for the inputs of that many rows. See
    // ModelManifest::inputBytes().
    at::Tensor emptyInputs(std::int64_t rows, bool pinned = false) const;
    at::Tensor forward(const at::Tensor& inputs, bool training) const;
    // Whether all passes of one batch size do the same work on the host, so that a CUDA graph can replay
    // them.
    bool isReplayable() const { return m_replayable; }

private:
    Shape m_encodedShape;
    Weights m_weights;
    std::vector<Stage> m_stages;
    bool m_replayable = true;
};

} // namespace trainyard
