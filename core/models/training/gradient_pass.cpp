#include "models/training/gradient_pass.h"

#include "models/gpu.h"

#include <ATen/Context.h>

namespace trainyard {

GradientPass::GradientPass(const ModelManifest& manifest, const Network& network, const Objective& objective,
                           const std::vector<float>& classWeights, const TrainingSettings& settings,
                           const StepTotals& totals, Strategy& strategy)
    : m_objective(objective),
      m_settings(settings),
      m_totals(totals),
      m_strategy(strategy),
      m_device(totals.all.device()),
      // A replay runs no code on the host: neither a module's own decisions, nor the hooks that start sums.
      m_suitsGraph(!m_device.is_cpu() && !manifest.hasModule && !strategy.overlapsBackward()),
      m_fullSize(manifest.order.value_or(DataOrder()).sizeOfBatch(0))
{
    if (m_device.is_cpu() && !settings.usesBfloat16 && !strategy.overlapsBackward() &&
        PerceptronPass::suits(manifest))
        m_perceptron.emplace(network.weights(), manifest.target.isRegression(), classWeights);
}

void GradientPass::run(const Batch& part, std::int64_t wholeSize, std::uint64_t chance)
{
    if (part.size() == 0)
        return;
    if (!m_perceptron)
        at::Generator(at::globalContext().defaultGenerator(m_device)).set_current_seed(chance);
    if (!replayGraph(part, wholeSize))
        accumulate(part.on(m_device), wholeSize);
}

void GradientPass::accumulate(const Batch& part, std::int64_t wholeSize)
{
    const float scale = 1 / static_cast<float>(wholeSize);
    const std::int64_t passes = std::min(m_settings.accumulation, part.size());
    for (std::int64_t pass = 0; pass < passes; ++pass) {
        const Batch piece = part.part(Share::of(part.size(), pass, passes));
        if (m_perceptron) {
            *m_totals.loss.mutable_data_ptr<float>() += m_perceptron->run(piece, scale);
            continue;
        }
        const at::Tensor loss = m_objective.trainingLoss(piece).mul(scale);
        m_totals.loss.add_(loss.detach());
        m_strategy.backward(loss, pass + 1 == passes);
    }
}

bool GradientPass::replayGraph(const Batch& part, std::int64_t wholeSize)
{
    // The libraries choose their algorithms and allocate their workspaces in the first passes.
    constexpr int kPassesBeforeRecording = 3;
    if (!m_suitsGraph || wholeSize != m_fullSize || (!m_graph && ++m_fullPasses <= kPassesBeforeRecording))
        return false;
    if (!m_graph) {
        m_graphInput = part.on(m_device);
        m_graph = recordGraph([&] { accumulate(m_graphInput, wholeSize); });
    }
    m_graphInput.inputs.copy_(part.inputs, true);
    m_graphInput.targets.copy_(part.targets, true);
    m_graph();
    return true;
}

} // namespace trainyard
