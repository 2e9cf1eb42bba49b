#include "models/training/trainer.h"

#include "base/clock.h"
#include "models/gpu.h"
#include "models/mixing.h"
#include "models/ranks/stop_signal.h"
#include "models/strategies/scheduler.h"
#include "models/training/batch_probe.h"
#include "models/training/checkpoints.h"
#include "models/training/gradient_pass.h"
#include "models/training/optimiser.h"
#include "models/training/timeline.h"

namespace trainyard {
namespace {

using enum Timeline::Activity;

StepTotals totalsFor(Weights& weights)
{
    StepTotals totals(weights.flat());
    weights.collectGradientsIn(totals.gradients);
    return totals;
}

class Trainer : private Training {
public:
    explicit Trainer(const Training& training)
        : Training(training),
          m_totalSteps(std::min(settings.maxSteps, settings.epochs * order.stepsPerEpoch())),
          // An asynchronous worker has each of its batches to itself.
          m_split(layout.asynchronous ? BatchStream::Split{.consecutive = false}
                                      : BatchStream::Split{workers.rank(), workers.size()}),
          m_classWeights(examples.weightsOfClasses(manifest.target, job)),
          m_objective(network, manifest.target, m_classWeights, settings.usesBfloat16),
          m_totals(totalsFor(network.weights())),
          m_strategy(makeStrategy({layout, workers, everyone, network.weights(), m_totals, settings})),
          m_pass(manifest, network, m_objective, m_classWeights, settings, m_totals, *m_strategy),
          m_batches(examples, network, order, settings, m_split),
          m_checkpoints(job, manifest)
    {
    }

    bool run()
    {
        if (settings.probesBatchSize && workers.isLeader())
            probeBatchSize();
        resume();
        while (!m_stopping && m_progress.epochs * order.stepsPerEpoch() < m_totalSteps) {
            if (m_progress.stopping.isDue(m_progress.epochs, settings.patience)) {
                logLine(phrase("Stopped early: no better validation loss for %1 epochs.", settings.patience));
                break;
            }
            runEpoch();
        }
        m_metrics.write(m_timeline.takeLine(m_progress.steps));
        workers.waitForAll();
        if (!workers.isLeader())
            return !m_stopping;

        if (m_stopping) {
            saveCheckpoint();
            logLine(phrase("Asked to stop: left a checkpoint at step %1.", m_progress.steps));
        } else if (m_progress.stopping.bestAt > 0) {
            network.weights().load(m_progress.bestWeights);
            logLine(phrase("Kept the weights of epoch %1, which had the lowest validation loss.",
                           m_progress.stopping.bestAt));
        }
        m_strategy->dismissServers();
        return !m_stopping;
    }

private:
    void resume()
    {
        at::Tensor optimiserState = Optimiser::emptyState(network.weights().flat().numel(), settings);
        if (auto checkpoint = m_checkpoints.newest(workers.isLeader())) {
            m_progress = std::move(checkpoint->progress);
            network.weights().load(checkpoint->weights);
            optimiserState = checkpoint->optimiserState;
            logLine(phrase("Resuming after step %1.", m_progress.steps));
        }
        m_strategy->start(optimiserState, m_progress.steps);
        if (CheckpointStore::isAvailable())
            listenForStop();
        if (workers.size() > 1) {
            report({.step = m_progress.steps,
                    .values = {{"traffic/sent_bytes_per_step", m_strategy->sentBytesPerStep()},
                               {"traffic/ring_bytes_per_step",
                                ringBytes(static_cast<double>(m_totals.all.nbytes()), workers.size())}}});
        }
        m_timeline = {};
        m_savedAt = now();
    }

    void runEpoch()
    {
        const std::int64_t end = std::min(m_totalSteps, (m_progress.epochs + 1) * order.stepsPerEpoch());
        while (!m_stopping && m_progress.steps < end) {
            if (layout.asynchronous)
                runRound(end);
            else
                record(step(m_progress.steps, m_progress.steps + 1));
            if (workers.isLeader() && CheckpointStore::isAvailable() &&
                now() - m_savedAt >= settings.checkpointSeconds)
                saveCheckpoint();
        }
        if (!m_stopping)
            finishEpoch();
    }

    // Returns the batch's mean loss.
    double step(std::int64_t number, std::int64_t coming)
    {
        const Batch part = m_batches.take(number, coming);
        m_timeline.spent(Data);

        m_totals.all.zero_();
        if (stopRequested())
            m_totals.stopVotes.fill_(1);
        explainingLackOfMemory([&] {
            m_pass.run(part, order.sizeOfBatch(number), mixed(settings.seed, number, workers.rank()));
        });
        if (!m_totals.all.is_cpu() && layout.size() > 1)
            awaitGpu();
        m_timeline.spent(Compute);

        const float rate = settings.rateAt(number, m_totalSteps);
        m_strategy->exchange(rate);
        if (!m_totals.all.is_cpu() && layout.size() > 1)
            awaitGpu();
        m_timeline.spent(Wait);

        m_strategy->update(rate);
        const at::Tensor tail = m_totals.tail.cpu();
        m_stopping = tail.const_data_ptr<float>()[1] > 0;
        m_timeline.spent(Compute);
        if (m_timeline.isDue())
            m_metrics.write(m_timeline.takeLine(number + 1));
        return tail.const_data_ptr<float>()[0];
    }

    // Each worker takes steps at its own pace, until the scheduler has no more for now.
    void runRound(std::int64_t epochEnd)
    {
        constexpr std::int64_t kMostSteps = 4096;
        const std::int64_t first = m_progress.steps;
        const Scheduler scheduler(layout, *everyone);
        if (workers.isLeader())
            scheduler.openRound(first, std::min(epochEnd, first + kMostSteps));
        workers.waitForAll();

        // Each step's loss, then how many steps were taken, then the votes to stop.
        const at::Tensor results = at::zeros({kMostSteps + 2}, at::kDouble);
        auto* const values = results.mutable_data_ptr<double>();
        for (auto current = scheduler.claimStep(); current;) {
            const auto coming = scheduler.claimStep();
            m_timeline.spent(Wait);
            values[*current - first] = step(*current, coming.value_or(0));
            ++values[kMostSteps];
            current = coming;
        }
        values[kMostSteps + 1] = stopRequested() ? 1 : 0;
        workers.sum(results);
        m_strategy->catchUp();
        m_timeline.spent(Wait);
        m_stopping = values[kMostSteps + 1] > 0;
        std::for_each_n(values, static_cast<std::int64_t>(values[kMostSteps]),
                        [this](double loss) { record(loss); });
    }

    void record(double loss)
    {
        m_progress.epochLoss += loss * static_cast<double>(order.sizeOfBatch(m_progress.steps));
        ++m_progress.steps;
        report({.step = m_progress.steps,
                .progress = static_cast<double>(m_progress.steps) / static_cast<double>(m_totalSteps),
                .values = {{"loss", loss}}});
        // All workers hold the same loss, so they all stop here together.
        if (!std::isfinite(loss))
            throw badInput(
                phrase("The loss became %1 at step %2. Lower `learning_rate`.", loss, m_progress.steps));
        m_timeline.spent(Compute);
    }

    void finishEpoch()
    {
        MetricLine line{.step = m_progress.steps};
        if (validation.size() > 0) {
            const auto [loss, accuracy, unweighted] = validate();
            if (m_stopping)
                return;
            line.values.emplace_back("validation_loss", loss);
            if (!manifest.target.isRegression())
                line.values.emplace_back("validation_accuracy", accuracy);
            if (settings.reportsUnweightedLoss)
                line.values.emplace_back("unweighted_validation_loss", unweighted);
            if (m_progress.stopping.improves(m_progress.epochs + 1, loss) && workers.isLeader())
                m_progress.bestWeights = network.weights().snapshot();
        }
        if (settings.schedule != TrainingSettings::Schedule::Constant || settings.warmupSteps > 0)
            line.values.emplace_back("learning_rate", settings.rateAt(m_progress.steps - 1, m_totalSteps));
        if (!line.values.empty())
            report(line);

        const std::int64_t steps = m_progress.steps - m_progress.epochs * order.stepsPerEpoch();
        const auto rows = static_cast<double>(std::min(order.examples, steps * order.sizeOfBatch(0)));
        std::string summary = phrase("epoch %1/%2  loss %3", ++m_progress.epochs, settings.epochs,
                                     roundedText(std::exchange(m_progress.epochLoss, 0) / rows, 4));
        for (const auto& [name, value] : line.values)
            summary += phrase("  %1 %2", name, roundedText(value, 4));
        logLine(summary);
        m_timeline.spent(Compute);
    }

    // The mean loss, the accuracy and the unweighted loss. Each row is scored by exactly one worker.
    std::array<double, 3> validate()
    {
        // Batch norm's statistics are the leader's, as in PyTorch's DDP.
        workers.adoptLeaders(network.weights().tracked());
        m_timeline.spent(Wait);

        const at::Device device = m_totals.all.device();
        const std::int64_t atOnce = std::max<std::int64_t>(rowsPerPass(), manifest.image ? 1 : 1024);
        const at::Tensor scores = at::zeros({3}, at::TensorOptions(device).dtype(at::kDouble));
        const auto [start, count] = workers.share(validation.size());
        for (std::int64_t done = 0; done < count && !stopRequested(); done += atOnce) {
            const Batch batch =
                readBatch(validation, network, {start + done, std::min(atOnce, count - done)});
            m_timeline.spent(Data);
            scores.add_(m_objective.score(batch.on(device)));
            m_timeline.spent(Compute);
        }
        const at::Tensor sums = at::zeros({4}, at::kDouble);
        sums.slice(0, 0, 3).copy_(scores);
        auto* const values = sums.mutable_data_ptr<double>();
        values[3] = stopRequested() ? 1 : 0;
        workers.sum(sums);
        m_timeline.spent(Wait);
        m_stopping = values[3] > 0;
        const auto rows = static_cast<double>(validation.size());
        return {values[0] / rows, values[1] / rows, values[2] / rows};
    }

    void saveCheckpoint()
    {
        m_checkpoints.save({m_progress, network.weights().snapshot(), m_strategy->optimiserState()});
        m_savedAt = now();
        m_timeline.spent(Data);
    }

    std::int64_t rowsPerPass() const
    {
        return Share::of(Share::of(order.sizeOfBatch(0), 0, m_split.parts).count, 0, settings.accumulation)
            .count;
    }

    template <typename Work>
    void explainingLackOfMemory(const Work& work)
    {
        try {
            work();
            return;
        } catch (const std::exception& exception) {
            if (!isOutOfMemory(exception))
                throw;
        }
        throw outOfMemoryError(largestPass(network, m_objective, rowsPerPass() - 1), order.sizeOfBatch(0),
                               m_split.parts);
    }

    void probeBatchSize()
    {
        // The system would end the process, or another one, before it refused memory.
        if (m_totals.all.is_cpu()) {
            logWarning("`probe_batch_size` works on GPUs only.");
            return;
        }
        const NamedTensors untouched = network.weights().snapshot();
        const std::int64_t rows = largestPass(network, m_objective, order.examples) * m_split.parts;
        network.weights().load(untouched);
        releaseUnusedGpuMemory();
        logLine(phrase("The largest batch that fits has about %1 rows.", std::min(rows, order.examples)));
        report({.step = 0,
                .values = {{"largest_batch_size", static_cast<double>(std::min(rows, order.examples))}}});
    }

    void report(const MetricLine& line)
    {
        if (workers.isLeader())
            m_metrics.write(line);
    }

    std::int64_t m_totalSteps;
    BatchStream::Split m_split;
    std::vector<float> m_classWeights;
    Objective m_objective;
    StepTotals m_totals;
    std::unique_ptr<Strategy> m_strategy;
    GradientPass m_pass;
    BatchStream m_batches;
    CheckpointStore m_checkpoints;
    Progress m_progress;
    bool m_stopping = false; // all workers agree on it between steps and rounds
    double m_savedAt = 0;
    MetricWriter m_metrics;
    Timeline m_timeline;
};

} // namespace

bool train(const Training& training)
{
    return Trainer(training).run();
}

} // namespace trainyard
