#include "base/clock.h"
#include "workers/auto/fitting.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/TensorOperators.h>
#include <ATen/ops/_fused_adamw.h>
#include <ATen/ops/addmm.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/log_softmax.h>
#include <ATen/ops/mm.h>
#include <ATen/ops/rand.h>
#include <ATen/ops/silu.h>
#include <ATen/ops/silu_backward.h>
#include <ATen/ops/softplus.h>
#include <ATen/ops/sum.h>
#include <ATen/ops/zeros.h>
#include <ATen/ops/zeros_like.h>

#include <cmath>
#include <numbers>
#include <random>

namespace trainyard {
namespace {

using Tensors = std::vector<at::Tensor>;

// All weights lie in one tensor, so that an optimiser's step is one call. The passes are written out, since
// autograd's bookkeeping would cost as much as a small network's products.
class Perceptron {
public:
    Perceptron(const FitTask& task, std::int64_t inputs, std::int64_t batch) : m_random(task.seed)
    {
        const Candidate& candidate = *task.candidate;
        m_widths = candidate.hidden;
        m_widths.insert(m_widths.begin(), inputs);
        m_widths.push_back(static_cast<std::int64_t>(outputsFor(task.data->target())));
        std::int64_t count = 0;
        for (std::size_t layer = 1; layer < m_widths.size(); ++layer)
            count += (m_widths[layer - 1] + 1) * m_widths[layer];
        const auto generator = at::detail::createCPUGenerator(task.seed);
        m_weights = at::zeros({count});
        // The last layer starts at 0, and so with a constant guess.
        const Tensors first = layersOf(m_weights);
        for (std::size_t layer = 0; layer + 2 < first.size(); ++layer) {
            const double bound =
                std::sqrt((layer % 2 == 0 ? 3.0 : 1.0) / static_cast<double>(m_widths[layer / 2]));
            first[layer].uniform_(-bound, bound, generator);
        }
        first.back().copy_(constantGuess(task));
        m_weights = m_weights.to(task.device);
        m_average = m_weights.clone();
        for (at::Tensor* state : {&m_gradients, &m_momentum, &m_variance})
            *state = at::zeros_like(m_weights);
        m_steps = at::zeros({}, task.device);
        m_layers = layersOf(m_weights);
        m_layerGradients = layersOf(m_gradients);
        // Drawing each mask anew would take longer than the products.
        if (candidate.dropout > 0)
            m_masks = at::rand({4 * batch * std::ranges::max(candidate.hidden)}, generator)
                          .gt_(candidate.dropout)
                          .div_(1 - candidate.dropout)
                          .to(task.device);
    }

    Tensors layersOf(const at::Tensor& weights) const
    {
        Tensors layers;
        std::int64_t start = 0;
        for (std::size_t layer = 1; layer < m_widths.size(); ++layer) {
            const std::int64_t from = m_widths[layer - 1];
            const std::int64_t to = m_widths[layer];
            layers.push_back(weights.narrow(0, start, from * to).view({from, to}));
            layers.push_back(weights.narrow(0, start + from * to, to));
            start += (from + 1) * to;
        }
        return layers;
    }

    // A moving average of the weights, which predicts better than the last ones.
    const at::Tensor& average() const { return m_average; }

    at::Tensor outputsOfAverage(at::Tensor values) const
    {
        const Tensors layers = layersOf(m_average);
        for (std::size_t layer = 0; layer < layers.size(); layer += 2)
            values = at::addmm(layers[layer + 1], layer == 0 ? values : at::silu_(values), layers[layer]);
        return values;
    }

    // `slopesOf` turns the outputs into the loss's derivatives.
    void step(const at::Tensor& inputs, const std::function<at::Tensor(const at::Tensor&)>& slopesOf,
              double rate, double decay)
    {
        Tensors given{inputs};
        Tensors sums;
        Tensors masks;
        for (std::size_t layer = 0;; layer += 2) {
            sums.push_back(at::mm(given.back(), m_layers[layer]).add_(m_layers[layer + 1]));
            if (layer + 2 == m_layers.size())
                break;
            given.push_back(at::silu(sums.back()));
            if (m_masks.defined())
                given.back().mul_(masks.emplace_back(maskFor(sums.back())));
        }
        at::Tensor slopes = slopesOf(sums.back());
        for (std::size_t layer = given.size(); layer-- > 0;) {
            at::mm_out(m_layerGradients[2 * layer], given[layer].t(), slopes);
            at::sum_out(m_layerGradients[2 * layer + 1], slopes, 0);
            if (layer == 0)
                break;
            slopes = at::silu_backward(at::mm(slopes, m_layers[2 * layer].t()), sums[layer - 1]);
            if (m_masks.defined())
                slopes.mul_(masks[layer - 1]);
        }
        at::_fused_adamw_(m_weights, m_gradients, m_momentum, m_variance, {}, m_steps.add_(1), rate, 0.9,
                          0.99, decay, 1e-8, false, false);
        m_average.lerp_(m_weights, 10.0 / static_cast<double>(10 + m_stepCount++));
    }

    std::mt19937_64& random() { return m_random; }

private:
    static at::Tensor constantGuess(const FitTask& task)
    {
        const Target& target = task.data->target();
        at::Tensor counts = at::zeros({static_cast<std::int64_t>(target.width())});
        if (target.isRegression())
            return counts;
        for (const std::size_t place : task.training)
            ++counts.mutable_data_ptr<float>()[static_cast<std::size_t>(task.data->targets[place])];
        counts.add_(1).log_();
        return target.width() == 2 ? counts[1] - counts[0] : counts - counts.mean();
    }

    at::Tensor maskFor(const at::Tensor& values)
    {
        const auto starts = static_cast<std::uint64_t>(m_masks.numel() - values.numel());
        return m_masks.narrow(0, static_cast<std::int64_t>(m_random() % starts), values.numel())
            .view(values.sizes());
    }

    std::mt19937_64 m_random;
    std::vector<std::int64_t> m_widths;
    at::Tensor m_weights;
    at::Tensor m_average;
    at::Tensor m_gradients;
    at::Tensor m_momentum;
    at::Tensor m_variance;
    at::Tensor m_steps;
    at::Tensor m_masks;
    Tensors m_layers;
    Tensors m_layerGradients;
    std::int64_t m_stepCount = 0;
};

class NetworkFit {
public:
    explicit NetworkFit(const FitTask& task) : m_task(task) {}

    Fit run()
    {
        constexpr double kEpochs = 150;
        constexpr std::size_t kStages = 30;
        // Scoring the held-out rows takes time too.
        constexpr double kShareOfTraining = 0.93;
        const double began = now();
        const double seconds = std::max(1e-3, (m_task.deadline - began) * kShareOfTraining);
        const double planned = kEpochs * static_cast<double>(m_order.size()) / static_cast<double>(m_batch);
        Fit fit;
        std::vector<Tensors> stages;
        for (std::size_t step = 1; stages.size() < std::min(kStages, m_task.mostStages); ++step) {
            // The schedule ends with the epochs or with the time, whichever runs out first.
            const double progress =
                std::min(1.0, std::max(static_cast<double>(step) / planned, (now() - began) / seconds));
            trainOnBatch(std::min(1.0, static_cast<double>(step) / 20) *
                         (1 + std::cos(std::numbers::pi * progress)) / 2);
            // Early stages are short, since noisy rows are soon overfitted.
            const auto due = static_cast<std::size_t>(std::sqrt(progress) * kStages);
            if (due <= stages.size() && !m_task.isOver())
                continue;
            const double loss = m_task.validation.empty() ? -progress : validationLoss();
            fit.losses.resize(std::max(due, stages.size() + 1), std::isnan(loss) ? HUGE_VAL : loss);
            stages.resize(fit.losses.size(),
                          m_network.layersOf(m_network.average().to(at::kCPU, at::kFloat, false, true)));
            if (m_task.isOver() || isOverfitting(fit.losses))
                break;
        }
        fit.learnerAt = [map = m_inputs.map(), stages](std::size_t stage) {
            return Learner{map, {}, stages.at(stage)};
        };
        return fit;
    }

private:
    static bool isOverfitting(const Numbers& losses)
    {
        constexpr std::ptrdiff_t kPatience = 5;
        const auto best = std::ranges::min_element(losses);
        return losses.end() - best > kPatience && losses.back() > *best + 0.01 * std::abs(*best);
    }

    std::int64_t batchSize() const
    {
        const auto rows = std::ssize(m_task.training);
        return std::min(rows, std::clamp<std::int64_t>(rows / 40, 64, m_task.device.is_cpu() ? 256 : 1024));
    }

    // The targets are one-hot for more than two classes.
    std::pair<at::Tensor, at::Tensor> batchOf(std::span<const std::size_t> places, bool areTraining) const
    {
        const std::size_t outputs = outputsFor(m_task.data->target());
        const at::Tensor inputs =
            at::empty({std::ssize(places), static_cast<std::int64_t>(m_inputs.width())});
        const at::Tensor targets = at::zeros({std::ssize(places), static_cast<std::int64_t>(outputs)});
        m_inputs.fill(places, areTraining, inputs.mutable_data_ptr<float>());
        for (auto* cells = targets.mutable_data_ptr<float>(); const std::size_t place : places) {
            const float target = m_task.data->targets[place];
            cells[outputs == 1 ? 0 : static_cast<std::size_t>(target)] = outputs == 1 ? target : 1;
            cells += outputs;
        }
        return {inputs.to(m_task.device), targets.to(m_task.device)};
    }

    void trainOnBatch(double rateFactor)
    {
        const auto size = static_cast<std::size_t>(m_batch);
        if (m_next == 0)
            std::ranges::shuffle(m_order, m_network.random());
        const auto batch = batchOf(std::span(m_order).subspan(m_next, size), true);
        m_next = m_next + 2 * size > m_order.size() ? 0 : m_next + size;
        const auto slopesOf = [&](const at::Tensor& outputs) {
            const at::Tensor predicted = m_task.data->target().isRegression() ? outputs
                                         : outputs.size(1) == 1               ? outputs.sigmoid()
                                                                              : outputs.softmax(1);
            return predicted.sub(batch.second).div_(m_batch);
        };
        m_network.step(batch.first, slopesOf, m_task.candidate->rate * rateFactor, m_task.candidate->decay);
    }

    double validationLoss() const
    {
        const at::Tensor outputs = m_network.outputsOfAverage(m_validation.first);
        const at::Tensor& targets = m_validation.second;
        const at::Tensor losses = m_task.data->target().isRegression() ? outputs.sub(targets).square_()
                                  : outputs.size(1) == 1 ? at::softplus(outputs) - outputs * targets
                                                         : at::log_softmax(outputs, 1).mul_(targets).neg_();
        return losses.sum().item<double>() / static_cast<double>(outputs.size(0));
    }

    static constexpr std::size_t kMostValidationRows = 4000;

    const FitTask& m_task;
    FittedInputs m_inputs{m_task};
    std::int64_t m_batch = batchSize();
    Perceptron m_network{m_task, static_cast<std::int64_t>(m_inputs.width()), m_batch};
    std::pair<at::Tensor, at::Tensor> m_validation = batchOf(
        picked(m_task.validation, samplePlaces(m_task.validation.size(), kMostValidationRows)), false);
    Places m_order = m_task.training;
    std::size_t m_next = 0;
};

} // namespace

Fit fitNetwork(const FitTask& task)
{
    return NetworkFit(task).run();
}

} // namespace trainyard
