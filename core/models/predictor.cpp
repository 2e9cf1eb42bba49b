#include "models/predictor.h"

#include "models/network.h"
#include "models/scores.h"

#include <ATen/Parallel.h>
#include <ATen/ops/from_blob.h>

namespace trainyard {

// In double precision, so that a row's answer does not visibly depend on the rows batched with it.
Predictor::Predictor(const fs::path& modelFolder, int threads)
    : m_manifest(ModelManifest::read(modelFolder)),
      m_network(std::make_unique<Network>(m_manifest.layerWidths(), at::kDouble))
{
    at::set_num_threads(threads);
    m_network->load(readSafetensors(modelFolder / kModelWeightsFile));
}

Predictor::~Predictor() = default;

Numbers Predictor::predict(const RowBatch& rows) const
{
    auto inputs = encodeFeatures(m_manifest.features, rows);
    const auto count = static_cast<std::int64_t>(rows.size());
    if (count == 0)
        return {};
    const at::Tensor raw = m_network->forward(
        at::from_blob(inputs.data(), {count, std::ssize(inputs) / count}, at::kFloat).to(at::kDouble));
    const at::Tensor outputs =
        target().isRegression() ? raw.mul(target().scale).add(target().mean) : raw.softmax(1);
    const auto* first = outputs.const_data_ptr<double>();
    return {first, first + outputs.numel()};
}

std::vector<OutputColumn> Predictor::columnsFor(const Numbers& predicted) const
{
    if (target().isRegression())
        return {{"prediction", predicted}};
    const Strings& classes = target().classes;
    Strings labels;
    for (const std::size_t index : likeliestClasses(predicted, classes.size()))
        labels.push_back(classes[index]);
    std::vector<OutputColumn> columns{{"prediction", std::move(labels)}};
    for (std::size_t index = 0; index < classes.size(); ++index)
        columns.push_back({"probability_" + classes[index], columnOf(predicted, classes.size(), index)});
    return columns;
}

} // namespace trainyard
