#include "workers/training/trainer.h"

#include "base/clock.h"
#include "base/process.h"
#include "model_format/mixing.h"
#include "protocol/trainer_orders.h"
#include "workers/runtimes/cuda.h"
#include "workers/runtimes/torch_errors.h"
#include "workers/training/batch_probe.h"
#include "workers/training/checkpoint_history.h"
#include "workers/training/checkpoints.h"
#include "workers/training/layer_norms.h"
#include "workers/training/optimiser.h"
#include "workers/training/ranks/stop_signal.h"
#include "workers/training/step_runner.h"
#include "workers/training/strategies/scheduler.h"
#include "workers/training/timeline.h"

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
          m_objective(network, manifest.target, m_classWeights,
                      choosePrecision(settings, device(), workers, layout)),
          m_scaler(m_objective.precision() == at::kHalf ? std::make_unique<LossScaler>(device()) : nullptr),
          m_totals(totalsFor(network.weights())),
          m_context{layout, workers, everyone, network.weights(), m_totals, settings, m_scaler.get()},
          m_strategy(makeStrategy(m_context)),
          m_pass(manifest, m_objective, m_classWeights, m_context, *m_strategy),
          m_runner(makeRunner()),
          m_batches(examples, network, order, settings, m_split),
          m_checkpoints(job, manifest),
          m_norms(network.weights(), m_totals.gradients, m_totalSteps)
    {
    }

    bool run()
    {
        if (settings.probesBatchSize && workers.isLeader())
            probeBatchSize();
        if (settings.probesBatchSize)
            workers.waitForAll();
        resume();
        const bool finishes = environmentValue(kFinishVariable) == "1";
        if (finishes)
            finishEarly();
        while (!finishes && !m_stopping && m_progress.epochs * order.stepsPerEpoch() < m_totalSteps) {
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
            m_checkpoints.awaitSaved();
            logLine(phrase("Asked to stop: left a checkpoint at step %1.", m_progress.steps));
        } else if (m_progress.stopping.bestAt > 0) {
            m_progress.bestWeights.merge(network.weights().snapshot());
            network.weights().load(m_progress.bestWeights);
            logLine(phrase("Kept the weights of epoch %1, which had the lowest validation loss.",
                           m_progress.stopping.bestAt));
        }
        m_checkpoints.awaitSaved();
        m_strategy->dismissServers();
        return !m_stopping;
    }

private:
    at::Device device() const { return network.weights().flat().device(); }

    std::unique_ptr<StepRunner> makeRunner()
    {
        const StepRunner::Parts parts{m_pass, *m_strategy, m_totals, m_timeline};
        if (device().is_cpu())
            return cpuSteps(parts);
        // A replay runs no code on the host, such as the hooks that start sums.
        const bool replays = network.isReplayable() && !m_strategy->overlapsBackward();
        return gpuSteps(parts, replays ? order.sizeOfBatch(0) : 0, layout.size() > 1);
    }

    void resume()
    {
        at::Tensor optimiserState = Optimiser::emptyState(network.weights().flat().numel(), settings);
        if (auto checkpoint = m_checkpoints.newest(workers.isLeader())) {
            m_progress = std::move(checkpoint->progress);
            network.weights().load(checkpoint->weights);
            // A fork may have turned SGD's momentum on or off.
            if (checkpoint->optimiserState.sizes() == optimiserState.sizes())
                optimiserState = checkpoint->optimiserState;
            if (m_scaler && checkpoint->lossScale.defined())
                m_scaler->restore(checkpoint->lossScale);
            logLine(phrase("Resuming after step %1.", m_progress.steps));
        }
        m_strategy->start(optimiserState, m_progress.steps - (m_scaler ? m_scaler->skippedSteps() : 0));
        if (CheckpointStore::isAvailable())
            listenForStop();
        if (workers.size() > 1) {
            report({.step = m_progress.steps,
                    .values = {{"traffic/sent_bytes_per_step", m_strategy->sentBytesPerStep()},
                               {"traffic/ring_bytes_per_step",
                                ringBytes(static_cast<double>(m_totals.all.nbytes()), workers.size())}}});
        }
        m_timeline = {};
        noteSaved();
    }

    // The weights so far compete with those of the best epoch.
    void finishEarly()
    {
        if (m_progress.steps == 0)
            throw badInput("It left no checkpoint when it was stopped, so there is nothing to keep.");
        logLine(phrase("Stopped early on request, after step %1.", m_progress.steps));
        finishEpoch();
    }

    void runEpoch()
    {
        const std::int64_t end = std::min(m_totalSteps, (m_progress.epochs + 1) * order.stepsPerEpoch());
        while (layout.asynchronous && !m_stopping && m_progress.steps < end) {
            runRound(end);
            if (isCheckpointDue(m_progress.steps))
                saveCheckpoint();
        }
        if (!layout.asynchronous)
            runInStep(end);
        if (!m_stopping)
            finishEpoch();
    }

    void runInStep(std::int64_t end)
    {
        std::int64_t launched = m_progress.steps;
        const auto finishAllBut = [&](int running) {
            while (launched - m_progress.steps > running) {
                const auto [loss, stop] = finish();
                record(loss);
                // All workers stop after the same step, however soon each has read the vote.
                if (stop && !std::exchange(m_stopping, true))
                    end = std::min(end, m_progress.steps + m_runner->lag());
            }
        };
        while (launched < end) {
            launch(launched, launched + 1);
            ++launched;
            if (m_norms.isDue(launched))
                measureNorms(launched);
            finishAllBut(m_runner->lag());
            // They have arrived once a later step has.
            reportNormsBefore(m_progress.steps);
            if (isCheckpointDue(launched)) {
                finishAllBut(0);
                saveCheckpoint();
            }
        }
        finishAllBut(0);
        reportNormsBefore(INT64_MAX);
    }

    void launch(std::int64_t step, std::int64_t coming)
    {
        workers.watching([&] {
            const Batch part = m_batches.take(step, coming);
            m_timeline.spent(Data);
            m_strategy->setRate(settings.rateAt(step, m_totalSteps));
            m_pass.seed(mixed(settings.seed, step, workers.rank()));
            explainingLackOfMemory([&] { m_runner->launch(part, order.sizeOfBatch(step)); });
        });
        m_timeline.spent(Compute);
    }

    StepRunner::Outcome finish()
    {
        StepRunner::Outcome outcome;
        workers.watching([&] { outcome = m_runner->finish(); });
        return outcome;
    }

    void measureNorms(std::int64_t step)
    {
        if (workers.isLeader())
            workers.watching([&] { m_norms.measure(step); });
    }

    void reportNormsBefore(std::int64_t step)
    {
        workers.watching([&] {
            if (const auto line = m_norms.takeBefore(step))
                report(*line);
        });
    }

    bool isCheckpointDue(std::int64_t steps) const
    {
        return workers.isLeader() &&
               (steps >= m_milestone || now() - m_savedAt >= settings.checkpointSeconds) &&
               CheckpointStore::isAvailable();
    }

    void noteSaved()
    {
        // Writing a larger network more often than `checkpoint_every` asks would slow its training down.
        constexpr std::size_t kLargestForMilestones = std::size_t{16} << 20U;
        m_savedAt = now();
        if (!CheckpointStore::keepsHistory())
            return;
        if (m_totals.all.nbytes() > kLargestForMilestones)
            m_milestone = m_totalSteps;
        else if (m_milestone == INT64_MAX || m_milestone <= m_progress.steps)
            m_milestone = nextMilestone(m_progress.steps, order.stepsPerEpoch(), m_totalSteps);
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
            launch(*current, coming.value_or(0));
            values[*current - first] = finish().loss;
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
        measureNorms(m_progress.steps);
        reportNormsBefore(INT64_MAX);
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
        if (m_timeline.isDue())
            m_metrics.write(m_timeline.takeLine(m_progress.steps));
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
                m_progress.bestWeights = network.weights().snapshot(Weights::Part::Changing);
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

        const at::Tensor scores = scoreOwnShare();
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

    at::Tensor scoreOwnShare()
    {
        m_runner->makeRoom(false);
        at::Tensor scores = at::zeros({3}, at::TensorOptions(device()).dtype(at::kDouble));
        const auto [start, count] = workers.share(validation.size());
        std::int64_t atOnce = std::max<std::int64_t>(rowsPerPass(), manifest.image ? 1 : 1024);
        for (std::int64_t done = 0; done < count && !stopRequested();) {
            const Batch batch =
                readBatch(validation, network, {start + done, std::min(atOnce, count - done)});
            m_timeline.spent(Data);
            try {
                scores.add_(m_objective.score(batch.on(device())));
                done += batch.size();
            } catch (const std::exception& exception) {
                if (!isOutOfMemory(exception) || batch.size() == 1)
                    throw;
                m_runner->makeRoom(true);
                atOnce = batch.size() / 2;
            }
            m_timeline.spent(Compute);
        }
        return scores;
    }

    void saveCheckpoint()
    {
        m_checkpoints.save({m_progress, network.weights().snapshot(), m_strategy->optimiserState(),
                            m_scaler ? m_scaler->state() : at::Tensor()});
        noteSaved();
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
        m_runner->makeRoom(true);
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
        cuda::releaseCachedMemory();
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
    std::unique_ptr<LossScaler> m_scaler;
    StepTotals m_totals;
    StrategyContext m_context;
    std::unique_ptr<Strategy> m_strategy;
    GradientPass m_pass;
    Timeline m_timeline;
    std::unique_ptr<StepRunner> m_runner;
    BatchStream m_batches;
    CheckpointStore m_checkpoints;
    LayerNorms m_norms;
    Progress m_progress;
    std::int64_t m_milestone = INT64_MAX; // the step of the next checkpoint for the history
    bool m_stopping = false;              // all workers agree on it between steps and rounds
    double m_savedAt = 0;
    MetricWriter m_metrics;
};

} // namespace

bool train(const Training& training)
{
    Trainer trainer(training);
    try {
        return trainer.run();
    } catch (const std::exception& exception) {
        // Before the trainer's memory is freed.
        training.workers.leaveIfOnGpus(exception);
        throw;
    }
}

} // namespace trainyard
