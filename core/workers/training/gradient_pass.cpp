#include "workers/training/gradient_pass.h"

#include <ATen/Context.h>

namespace trainyard {

GradientPass::GradientPass(const ModelManifest& manifest, const Objective& objective,
                           const std::vector<float>& classWeights, const StrategyContext& context,
                           Strategy& strategy)
    : m_objective(objective), m_context(context), m_strategy(strategy)
{
    if (context.totals.all.is_cpu() && objective.precision() == at::kFloat && !strategy.overlapsBackward() &&
        PerceptronPass::suits(manifest))
        m_perceptron.emplace(context.weights, manifest.target.isRegression(), classWeights);
}

void GradientPass::seed(std::uint64_t chance) const
{
    if (!m_perceptron)
        at::Generator(at::globalContext().defaultGenerator(m_context.totals.all.device()))
            .set_current_seed(chance);
}

void GradientPass::run(const Batch& part, std::int64_t wholeSize)
{
    const float scale = 1 / static_cast<float>(wholeSize);
    const std::int64_t passes = std::min(m_context.settings.accumulation, part.size());
    for (std::int64_t pass = 0; pass < passes; ++pass) {
        const Batch piece = part.part(Share::of(part.size(), pass, passes));
        if (m_perceptron) {
            *m_context.totals.loss.mutable_data_ptr<float>() += m_perceptron->run(piece, scale);
            continue;
        }
        const at::Tensor loss = m_objective.trainingLoss(piece).mul(scale);
        m_context.totals.loss.add_(loss.detach());
        m_strategy.backward(m_context.scaler ? m_context.scaler->scaled(loss) : loss, pass + 1 == passes);
    }
}

} // namespace trainyard
