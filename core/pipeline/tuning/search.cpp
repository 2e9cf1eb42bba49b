#include "pipeline/tuning/search.h"

#include "pipeline/tuning/parzen.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace trainyard {
namespace {

constexpr int kCandidates = 24;
constexpr double kGoodShare = 0.15;
constexpr std::size_t kMostGood = 25;

class Search {
public:
    Search(const Tuning& tuning, const std::vector<Observation>& trials)
        : m_space(tuning.space), m_trials(trials)
    {
        const auto seed = static_cast<std::uint64_t>(tuning.seed);
        std::seed_seq seeds{seed, seed >> 32U, std::uint64_t{trials.size()}};
        m_random.seed(seeds);
        for (const auto& trial : trials)
            m_tried.insert(jsonText(trial.values));
    }

    std::optional<Json> firstUntried(std::uint64_t start) const
    {
        for (std::uint64_t step = 0; step <= m_tried.size() && std::isfinite(m_space.count()); ++step) {
            if (Json values = m_space.combination(start + step); isNew(values))
                return values;
        }
        return std::nullopt;
    }

    std::optional<Json> anyUntried()
    {
        constexpr int kDraws = 200;
        SpacePoint point(m_space.dimensions.size());
        for (int draw = 0; draw < kDraws; ++draw) {
            std::ranges::generate(point, [this] { return std::uniform_real_distribution<>()(m_random); });
            if (Json values = m_space.valuesAt(point); isNew(values))
                return values;
        }
        return firstUntried(m_random() / 2);
    }

    // The tree-structured Parzen estimator: of some draws near the best trials, the one that is most like
    // them and least like the others.
    std::optional<Json> mostPromising(std::size_t measured)
    {
        std::vector<const Observation*> ranked;
        ranked.reserve(m_trials.size());
        for (const auto& trial : m_trials)
            ranked.push_back(&trial);
        std::ranges::stable_sort(ranked, {},
                                 [](const Observation* trial) { return trial->loss.value_or(HUGE_VAL); });
        const auto share =
            static_cast<std::size_t>(std::ceil(kGoodShare * static_cast<double>(ranked.size())));
        const std::size_t goodCount = std::min({share, measured, kMostGood});

        std::vector<SpacePoint> goodPoints;
        std::vector<SpacePoint> otherPoints;
        std::vector<double> goodWeights; // falling with the rank
        for (const Observation* trial : ranked) {
            const std::size_t rank = goodPoints.size();
            (rank < goodCount ? goodPoints : otherPoints).push_back(m_space.positionsOf(trial->values));
            if (rank < goodCount)
                goodWeights.push_back(2 * static_cast<double>(goodCount - rank) /
                                      static_cast<double>(goodCount + 1));
        }
        const ParzenDensity good(m_space, goodPoints, goodWeights);
        const ParzenDensity others(m_space, otherPoints, std::vector(otherPoints.size(), 1.0));

        std::optional<Json> best;
        double bestScore = -HUGE_VAL;
        for (int draw = 0; draw < kCandidates; ++draw) {
            Json values = m_space.valuesAt(good.draw(m_random));
            const SpacePoint point = m_space.positionsOf(values);
            const double score = good.logDensity(point) - others.logDensity(point);
            if (score > bestScore && isNew(values)) {
                bestScore = score;
                best = std::move(values);
            }
        }
        return best ? best : anyUntried();
    }

private:
    bool isNew(const Json& values) const { return !m_tried.contains(jsonText(values)); }

    const SearchSpace& m_space;
    const std::vector<Observation>& m_trials;
    std::set<std::string> m_tried;
    std::mt19937_64 m_random;
};

} // namespace

std::optional<Json> nextValues(const Tuning& tuning, const std::vector<Observation>& trials)
{
    Search search(tuning, trials);
    if (tuning.search == SearchKind::Grid)
        return search.firstUntried(0);
    const auto measured = static_cast<std::size_t>(
        std::ranges::count_if(trials, [](const Observation& trial) { return trial.loss.has_value(); }));
    // There is nothing to learn from the first few.
    const auto atRandom = static_cast<std::size_t>(std::clamp(tuning.trials / 3, 4, 10));
    if (tuning.search == SearchKind::Random || trials.size() < atRandom || measured < 2)
        return search.anyUntried();
    return search.mostPromising(measured);
}

} // namespace trainyard
