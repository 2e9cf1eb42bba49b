#include "workers/runtimes/networks/network.h"

#include "workers/runtimes/networks/layers.h"
#include "workers/runtimes/networks/script_module.h"

#include <ATen/ops/empty.h>

namespace trainyard {

Network::Network(const ModelManifest& manifest, const NetworkSetup& setup)
    : m_encodedShape{static_cast<std::int64_t>(inputWidth(manifest.features))}
{
    Shape shape = m_encodedShape;
    if (manifest.image) {
        const auto [height, width, channels] = manifest.image->shape;
        m_encodedShape = {height, width, channels};
        shape = {channels, height, width};
    }
    if (manifest.hasModule) {
        const ScriptStage module =
            loadScriptModule(setup.module, setup.frozen, setup.device, shape, m_weights);
        m_stages.push_back(module.stage);
        m_replayable = module.replayable;
    }

    Strings layers = manifest.layers;
    const auto outputs = static_cast<std::int64_t>(manifest.target.width());
    if (!manifest.hasModule || !layers.empty() || shape != Shape{outputs})
        layers.push_back(phrase("dense %1", outputs));
    std::ranges::move(buildLayers(layers, shape, setup.seed, m_weights), std::back_inserter(m_stages));
    m_weights.pack(setup.device, setup.precision);
}

at::Tensor Network::emptyInputs(std::int64_t rows, bool pinned) const
{
    Shape shape = m_encodedShape;
    shape.insert(shape.begin(), rows);
    return at::empty(shape,
                     at::TensorOptions(shape.size() == 2 ? at::kFloat : at::kByte).pinned_memory(pinned));
}

at::Tensor Network::forward(const at::Tensor& inputs, bool training) const
{
    at::Tensor values = inputs.to(m_weights.flat().scalar_type());
    if (values.dim() == 4)
        values = values.div_(255).permute({0, 3, 1, 2});
    for (const Stage& stage : m_stages)
        values = stage(values, training);
    return values;
}

} // namespace trainyard
