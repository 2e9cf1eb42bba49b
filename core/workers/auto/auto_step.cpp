#include "base/clock.h"
#include "base/process.h"
#include "protocol/metric_lines.h"
#include "protocol/trainer_orders.h"
#include "workers/auto/bagging.h"
#include "workers/auto/steps.h"
#include "workers/evaluation/scoring.h"
#include "workers/runtimes/target.h"
#include "workers/runtimes/torch_errors.h"
#include "workers/training/ranks/stop_signal.h"
#include "workers/training/steps.h"

#include <malloc.h>
#include <unistd.h>

namespace trainyard {
namespace {

class AutoTraining {
public:
    explicit AutoTraining(const WorkerJob& job) : m_job(job) { planFolds(); }

    void train()
    {
        logLine(phrase("%1 on '%2', %3 rows, %4 columns; %5 on %6 CPUs", m_data.target().task(),
                       m_data.target().name, m_data.size(), m_data.features(),
                       m_plan.firstFold > 0 ? "one hold-out" : phrase("%1 folds", m_plan.folds.count),
                       m_job.threads));
        trainPortfolio(m_data, m_plan, [this](Member member, OutOfFold predicted) {
            add(std::move(member), std::move(predicted));
        });
    }

    void write(const std::map<std::string, std::string>& outputs)
    {
        WorkerJob job = m_job;
        job.outputs = outputs;
        logLeaderboard();
        writeFoldEvaluation(job, m_plan.folds, predictionsByFold());
        for (auto& member : m_ensemble.members) {
            if (member.weight == 0)
                member.learners.clear();
        }
        fs::create_directories(outputs.at("model"));
        m_ensemble.write(outputs.at("model"));
        m_data.manifest.write(outputs.at("model"));
    }

private:
    double mostCells() const
    {
        // What one core reads and boosts a few rounds on in a second, and what a cell takes in all its
        // copies.
        constexpr double kCellsPerSecond = 400'000;
        constexpr double kLeastCells = 1e6;
        const double bytesOfCell = 20.0 * (1 + m_job.threads);
        const double memory =
            m_job.memory > 0 ? m_job.memory
                             : static_cast<double>(::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE)) / 2;
        return std::max(kLeastCells,
                        std::min(kCellsPerSecond * m_limit * m_job.threads, memory / bytesOfCell));
    }

    void planFolds()
    {
        // Cells for each second of each core, from which fewer folds train each one better.
        constexpr double kLoadForFewFolds = 5000;
        constexpr double kLoadForOneFold = 30'000;
        constexpr int kPartsOfHoldOut = 10;
        const auto cells = static_cast<double>(m_data.size() * outputsFor(m_data.target()));
        const double load = cells * static_cast<double>(m_data.features()) / m_limit / m_job.threads;
        const bool holdsOut =
            load > kLoadForOneFold && m_data.size() > 50'000 && !m_job.with.contains("folds");
        const int count =
            m_job.with.value("folds", holdsOut ? kPartsOfHoldOut
                                      : load > kLoadForFewFolds || m_job.with.contains("time") ? 4
                                                                                               : 8);
        // For the evaluation and the files.
        const double reserve = 0.3 + 0.03 * m_limit + 3e-6 * cells;
        m_plan = {.folds = assignFolds(m_job, m_data.rows, count),
                  .firstFold = holdsOut ? count - 1 : 0,
                  .deadline = m_began + m_limit - reserve,
                  .threads = m_job.threads,
                  .gpus = static_cast<int>(parseInteger(environmentValue("TRAINYARD_GPUS")).value_or(0)),
                  .seed = m_job.option("seed")};
        m_held = allPlaces(m_data.size());
        std::erase_if(m_held,
                      [&](std::size_t place) { return m_plan.folds.heldBy[place] < m_plan.firstFold; });
    }

    double lossOfBlend(const Blend& blend) const
    {
        return lossOf(m_data, blend.predict(m_data, m_predicted, m_held), m_held);
    }

    void add(Member member, OutOfFold predicted)
    {
        m_predicted.push_back(std::move(predicted));
        Blend alone{Numbers(m_predicted.size())};
        alone.weights.back() = 1;
        member.loss = lossOfBlend(alone);
        m_costs.push_back(costOf(member));
        m_ensemble.members.push_back(std::move(member));
        m_blend = chooseBlend(m_data, m_predicted, m_costs, m_held);
        m_ensemble.sharpness = m_blend.sharpness;
        const Member& added = m_ensemble.members.back();
        const double loss = lossOfBlend(m_blend);
        MetricLine line{.step = std::ssize(m_predicted),
                        .progress = std::min(1.0, (now() - m_began) / m_limit),
                        .values = {{"loss", loss}, {kMemberLossPrefix + added.name, added.loss}}};
        for (std::size_t place = 0; auto& one : m_ensemble.members)
            line.values.emplace_back(kMemberWeightPrefix + one.name, one.weight = m_blend.weights[place++]);
        MetricWriter().write(line);
        logLine(phrase("After %1 s, %2 has the loss %3, and the ensemble %4.",
                       roundedText(now() - m_began, 3), added.name, roundedText(added.loss, 4),
                       roundedText(loss, 4)));
    }

    void logLeaderboard() const
    {
        Strings parts;
        for (const auto& member : m_ensemble.members) {
            if (member.weight > 0)
                parts.push_back(phrase("%1 %2%", member.name, roundedText(100 * member.weight, 3)));
        }
        logLine(phrase("The ensemble: %1.", join(parts)));
    }

    // A fold is scored with weights that were chosen on the others. With many rows, that makes no difference.
    std::vector<Predictions> predictionsByFold() const
    {
        constexpr std::size_t kManyRows = 10'000;
        const Target& target = m_data.target();
        std::vector<Predictions> parts;
        for (int fold = m_plan.firstFold; fold < m_plan.folds.count; ++fold) {
            const Places held = m_plan.folds.heldPlaces(fold);
            Places others;
            std::ranges::set_difference(m_held, held, std::back_inserter(others));
            const Blend blend = others.empty() || others.size() > kManyRows
                                    ? m_blend
                                    : chooseBlend(m_data, m_predicted, m_costs, others);
            Scores scores{blend.predict(m_data, m_predicted, held)};
            for (double& value : scores.numbers)
                value = target.isRegression() ? value * target.scale + target.mean : value;
            const Places numbers = picked(m_data.rows.numbers, held);
            setOutputs(parts.emplace_back(Predictions{target.name,
                                                      target.classes,
                                                      target.classes.size(),
                                                      {numbers.begin(), numbers.end()},
                                                      picked(m_data.actual, held)}),
                       std::move(scores));
        }
        return parts;
    }

    const WorkerJob& m_job;
    double m_began = now();
    double m_limit = m_job.option("time_limit");
    Dataset m_data = Dataset::load(m_job, mostCells(), m_began + m_limit / 2);
    BaggingPlan m_plan;
    Places m_held;
    Ensemble m_ensemble;
    std::vector<OutOfFold> m_predicted; // by member
    Numbers m_costs;                    // likewise
    Blend m_blend;
};

} // namespace

void trainEnsemble(const WorkerJob& job)
try {
    // Each step of a network frees what the next allocates.
    ::mallopt(M_MMAP_THRESHOLD, 32 << 20);
    ::mallopt(M_TRIM_THRESHOLD, 1 << 30);
    // A stopped training leaves its outputs there, in case it is asked to finish with them.
    const fs::path checkpoints = environmentValue("AIP_CHECKPOINT_DIR");
    const fs::path stopped = checkpoints / "ensemble-so-far";
    if (environmentValue(kFinishVariable) == "1") {
        if (!fs::exists(stopped / "model" / kModelManifestFile))
            throw badInput("It left no model when it was stopped, so there is nothing to keep.");
        logLine("Stopped early on request.");
        for (const auto& [port, path] : job.outputs)
            fs::copy(stopped / port, path);
    } else {
        AutoTraining training(job);
        if (!checkpoints.empty()) {
            removeTree(stopped);
            listenForStop();
        }
        training.train();
        if (stopRequested()) {
            training.write({{"model", stopped / "model"}, {"evaluation", stopped / "evaluation"}});
            endAsStopped();
        }
        training.write(job.outputs);
    }
    addDerivations(job);
} catch (const c10::Error& error) {
    throw errorForUser(error);
}

} // namespace trainyard
