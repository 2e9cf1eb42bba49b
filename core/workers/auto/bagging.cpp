#include "workers/auto/bagging.h"

#include "base/clock.h"
#include "model_format/mixing.h"
#include "workers/runtimes/gpu.h"
#include "workers/training/ranks/stop_signal.h"

#include <ATen/Context.h>
#include <ATen/Parallel.h>

#include <future>
#include <mutex>

namespace trainyard {
namespace {

// The stage at which the mean loss of the other folds is least. A lone fold has only its own.
std::size_t stageFor(const std::vector<Fit>& fits, std::size_t scored, std::size_t own, bool paysForStages)
{
    Numbers sums(fits[own].losses.size());
    for (std::size_t fold = 0; fold < scored; ++fold) {
        const Numbers& losses = fits[fold].losses;
        for (std::size_t stage = 0; (fold != own || scored == 1) && stage < sums.size(); ++stage)
            sums[stage] += losses[std::min(stage, losses.size() - 1)];
    }
    // Of equal ones the last, since the others may have run out of time while they were still learning.
    const auto best = std::min_element(sums.rbegin(), sums.rend());
    if (!paysForStages || best == sums.rbegin())
        return sums.size() - 1 - static_cast<std::size_t>(best - sums.rbegin());
    // The last part of the gain often takes many of the trees.
    constexpr double kTolerance = 1.0005;
    const auto good = std::ranges::find_if(sums, [&](double sum) { return sum <= *best * kTolerance; });
    return static_cast<std::size_t>(std::min(good, sums.end() - 1) - sums.begin());
}

// Threads take the fits of one candidate after another, so that none waits for a slow fold.
class PortfolioTraining {
public:
    PortfolioTraining(const Dataset& data, const BaggingPlan& plan, const MemberSink& sink)
        : m_data(data), m_plan(plan), m_sink(sink)
    {
    }

    void run()
    {
        at::set_num_threads(threadsOfFit());
        std::vector<std::future<void>> lanes;
        lanes.reserve(m_lanes);
        for (std::size_t lane = 0; lane < m_lanes; ++lane)
            lanes.push_back(std::async(std::launch::async, [this, lane] { work(lane); }));
        for (auto& lane : lanes)
            lane.get();
    }

private:
    struct Bag {
        double seconds = 0; // for each fit
        std::vector<Fit> fits;
        std::size_t finished = 0;
    };

    int threadsOfFit() const { return std::max(1, m_plan.threads / static_cast<int>(m_lanes)); }

    void work(std::size_t lane)
    try {
        at::init_num_threads();
        at::globalContext().setFlushDenormal(true);
        const at::Device device =
            m_plan.gpus > 0 ? claimGpu(false, static_cast<std::int64_t>(lane) % m_plan.gpus) : at::kCPU;
        while (auto next = take()) {
            auto& [number, task] = *next;
            task.device = device;
            Fit fit = task.candidate->isNetwork() ? fitNetwork(task) : fitTrees(task);
            std::unique_lock lock(m_mutex);
            Bag& bag = m_bags[number / m_fits];
            bag.fits[number % m_fits] = std::move(fit);
            if (++bag.finished < m_fits)
                continue;
            const std::vector<Fit> fits = std::move(bag.fits);
            lock.unlock();
            finish(*task.candidate, fits);
        }
    } catch (const std::exception&) {
        m_failed = true;
        throw;
    }

    // Returns nothing if a further candidate would get too little time to be of use.
    std::optional<Bag> openBag() const
    {
        constexpr double kMostShare = 0.25;
        constexpr double kLeastShare = 0.04;
        const double left = m_plan.deadline - now();
        if (!m_bags.empty() && (left < kLeastShare * m_seconds || stopRequested()))
            return std::nullopt;
        const double turns = std::max(1.0, static_cast<double>(m_fits) / static_cast<double>(m_lanes));
        // With more lanes than fits, candidates run side by side.
        const double share =
            kMostShare * std::max(1.0, static_cast<double>(m_lanes) / static_cast<double>(m_fits));
        return Bag{std::min(left, share * m_seconds) / turns, std::vector<Fit>(m_fits)};
    }

    std::optional<std::pair<std::size_t, FitTask>> take()
    {
        const std::scoped_lock lock(m_mutex);
        const std::size_t candidate = m_next / m_fits;
        if (m_failed || candidate == portfolio().size())
            return std::nullopt;
        if (candidate == m_bags.size()) {
            auto bag = openBag();
            if (!bag)
                return std::nullopt;
            m_bags.push_back(std::move(*bag));
        }
        const Bag& bag = m_bags[candidate];
        const int fold = m_plan.firstFold + static_cast<int>(m_next % m_fits);
        FitTask task{.data = &m_data,
                     .candidate = &portfolio()[candidate],
                     .units = &m_plan.folds.units,
                     .training = m_plan.folds.trainingPlaces(fold),
                     .validation = m_plan.folds.heldPlaces(fold),
                     .seed = mixed(m_plan.seed, m_next),
                     .deadline = std::min(m_plan.deadline, now() + bag.seconds),
                     .threads = threadsOfFit()};
        if (task.validation.empty() && bag.finished > 0)
            task.mostStages = 2 * std::ranges::max_element(bag.fits, {}, [](const Fit& fit) {
                                      return fit.losses.size();
                                  })->losses.size();
        return std::pair(m_next++, std::move(task));
    }

    void finish(const Candidate& candidate, const std::vector<Fit>& fits)
    {
        const std::size_t width = m_data.target().width();
        Member member{candidate.name};
        OutOfFold predicted(m_data.size() * width);
        for (std::size_t fit = 0; fit < fits.size(); ++fit) {
            Learner learner = fits[fit].learnerAt(stageFor(fits, m_scored, fit, !candidate.isNetwork()));
            const Places held = m_plan.folds.heldPlaces(m_plan.firstFold + static_cast<int>(fit));
            const auto values = learner.predict(m_data.cellsAt(held), m_data.features(), m_data.target());
            for (std::size_t cell = 0; cell < values.size(); ++cell)
                predicted[held[cell / width] * width + cell % width] = values[cell];
            if (m_fits == m_scored || fit == m_scored)
                member.learners.push_back(std::move(learner));
        }
        const std::scoped_lock lock(m_sinkMutex);
        m_sink(std::move(member), std::move(predicted));
    }

    const Dataset& m_data;
    const BaggingPlan& m_plan;
    const MemberSink& m_sink;
    double m_seconds = m_plan.deadline - now();
    std::size_t m_scored = static_cast<std::size_t>(m_plan.folds.count - m_plan.firstFold);
    // By time, no fold has learned from the latest rows. So a member is one more learner, which has all rows.
    std::size_t m_fits = m_scored + (m_plan.folds.time.empty() ? 0 : 1);
    std::size_t m_lanes = std::min(static_cast<std::size_t>(m_plan.threads), 4 * m_fits);

    std::mutex m_mutex;
    std::vector<Bag> m_bags;
    std::size_t m_next = 0;
    std::atomic<bool> m_failed = false;
    std::mutex m_sinkMutex;
};

} // namespace

void trainPortfolio(const Dataset& data, const BaggingPlan& plan, const MemberSink& sink)
{
    PortfolioTraining(data, plan, sink).run();
}

} // namespace trainyard
