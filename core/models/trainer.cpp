#include "models/trainer.h"

#include "base/text.h"
#include "protocol/metric_lines.h"
#include "protocol/worker_job.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/ops/_fused_adamw.h>
#include <ATen/ops/cross_entropy_loss.h>
#include <ATen/ops/mse_loss.h>
#include <ATen/ops/randperm.h>
#include <ATen/ops/zeros.h>
#include <c10/core/GradMode.h>

namespace trainyard {
namespace {

at::Tensor summedLoss(const at::Tensor& outputs, const at::Tensor& targets)
{
    if (targets.is_floating_point())
        return at::mse_loss(outputs.squeeze(1), targets, at::Reduction::Sum);
    return at::cross_entropy_loss(outputs, targets, {}, at::Reduction::Sum);
}

class FlatAdamW {
public:
    FlatAdamW(const at::Tensor& parameters, const TrainingSettings& settings)
        : m_parameters(parameters),
          m_mean(at::zeros(parameters.sizes())),
          m_square(at::zeros(parameters.sizes())),
          m_steps(at::zeros({})),
          m_settings(settings)
    {
    }

    void step(const at::Tensor& gradients)
    {
        ++*m_steps.mutable_data_ptr<float>();
        at::_fused_adamw_(m_parameters, gradients, m_mean, m_square, {}, m_steps, m_settings.learningRate,
                          0.9, 0.999, m_settings.weightDecay, 1e-8, false, false);
    }

private:
    at::Tensor m_parameters;
    at::Tensor m_mean;
    at::Tensor m_square;
    at::Tensor m_steps;
    const TrainingSettings& m_settings;
};

class Trainer {
public:
    Trainer(Network& network, const TrainingSettings& settings, const RankGroup& group)
        : m_network(network),
          m_settings(settings),
          m_group(group),
          m_optimiser(network.parameters(), settings),
          m_exchanged(at::zeros({network.parameters().numel() + 1})),
          m_gradients(m_exchanged.slice(0, 0, -1)),
          m_shuffler(at::detail::createCPUGenerator(settings.seed + 1))
    {
        network.initialise(settings.seed);
        network.collectGradientsIn(m_gradients);
        at::Generator dropoutSource = at::detail::getDefaultCPUGenerator();
        dropoutSource.set_current_seed(settings.seed + 2 + static_cast<std::uint64_t>(group.rank()));
    }

    // Returns the mean loss.
    double runEpoch(const Examples& examples, std::int64_t epoch)
    {
        const std::int64_t total = examples.size();
        const at::Tensor order = at::randperm(total, m_shuffler, at::kLong);
        double summed = 0;
        for (std::int64_t done = 0; done < total;) {
            const std::int64_t count = std::min(m_settings.batchSize, total - done);
            const double loss = step(examples, order.narrow(0, done, count));
            done += count;
            summed += loss * static_cast<double>(count);
            const double progress = static_cast<double>((epoch - 1) * total + done) /
                                    static_cast<double>(m_settings.epochs * total);
            report({.step = m_steps, .progress = progress, .values = {{"loss", loss}}});
            // All ranks hold the same sum, so they all stop here together.
            if (!std::isfinite(loss))
                throw badInput(
                    phrase("The loss became %1 at step %2. Lower `learning_rate`.", loss, m_steps));
        }
        return summed / static_cast<double>(total);
    }

    double validate(const Examples& examples)
    {
        constexpr std::int64_t kRowsAtOnce = 8192;
        const c10::NoGradGuard noGradients;
        const at::Tensor summed = at::zeros({1}, at::kDouble);
        const auto [start, count] = m_group.share(examples.size());
        for (std::int64_t from = start; from < start + count; from += kRowsAtOnce) {
            const std::int64_t to = std::min(from + kRowsAtOnce, start + count);
            summed.add_(summedLoss(m_network.forward(examples.inputs.slice(0, from, to)),
                                   examples.targets.slice(0, from, to)));
        }
        m_group.sum(summed);
        const double loss = summed.item<double>() / static_cast<double>(examples.size());
        report({.step = m_steps, .values = {{"validation_loss", loss}}});
        return loss;
    }

private:
    double step(const Examples& examples, const at::Tensor& batch)
    {
        float& loss = m_exchanged.mutable_data_ptr<float>()[m_gradients.numel()];
        m_exchanged.zero_();
        if (const auto [start, count] = m_group.share(batch.size(0)); count > 0) {
            const at::Tensor rows = batch.narrow(0, start, count);
            const at::Tensor outputs =
                m_network.forward(examples.inputs.index_select(0, rows), m_settings.dropout);
            // Shares differ in size, so each is divided by the size of the whole batch.
            const at::Tensor share =
                summedLoss(outputs, examples.targets.index_select(0, rows)).div(batch.size(0));
            share.backward();
            loss = share.item<float>();
        }
        m_group.sum(m_exchanged);
        m_optimiser.step(m_gradients);
        ++m_steps;
        return loss;
    }

    void report(const MetricLine& line)
    {
        if (m_group.isLeader())
            m_metrics.write(line);
    }

    Network& m_network;
    const TrainingSettings& m_settings;
    const RankGroup& m_group;
    FlatAdamW m_optimiser;
    at::Tensor m_exchanged; // the gradients and then the loss, so that one all-reduce carries both
    at::Tensor m_gradients;
    at::Generator m_shuffler;
    MetricWriter m_metrics;
    std::int64_t m_steps = 0;
};

} // namespace

void train(Network& network, const Examples& training, const Examples& validation,
           const TrainingSettings& settings, const RankGroup& group)
{
    Trainer trainer(network, settings, group);
    at::Tensor bestParameters;
    double bestLoss = INFINITY;
    std::int64_t bestEpoch = 0;
    for (std::int64_t epoch = 1; epoch <= settings.epochs; ++epoch) {
        std::string summary = phrase("epoch %1/%2  loss %3", epoch, settings.epochs,
                                     roundedText(trainer.runEpoch(training, epoch), 4));
        if (validation.size() > 0) {
            const double loss = trainer.validate(validation);
            summary += "  validation_loss " + roundedText(loss, 4);
            if (loss < bestLoss) {
                bestLoss = loss;
                bestEpoch = epoch;
                bestParameters = network.parameters().clone();
            }
        }
        logLine(summary);
        if (settings.patience > 0 && bestEpoch > 0 && epoch - bestEpoch >= settings.patience) {
            logLine(phrase("Stopped early: no better validation loss for %1 epochs.", settings.patience));
            break;
        }
    }
    if (bestEpoch > 0) {
        network.parameters().copy_(bestParameters);
        logLine(phrase("Kept the weights of epoch %1, which had the lowest validation loss.", bestEpoch));
    }
}

} // namespace trainyard
