#include "workers/serving/drift.h"

#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>

#include <numeric>

namespace trainyard {
namespace {

constexpr std::int64_t kLeastRows = 100;
constexpr double kFalseAlarms = 0.01;

double sumOfCounts(const BinCounts& counts)
{
    return static_cast<double>(std::accumulate(counts.begin(), counts.end(), std::int64_t{0}));
}

// A test needs five expected rows on both sides of a cell, so the thinnest bins are joined.
std::pair<BinCounts, BinCounts> joinedThinBins(const BinCounts& first, const BinCounts& second)
{
    const double least =
        5 * (sumOfCounts(first) + sumOfCounts(second)) / std::min(sumOfCounts(first), sumOfCounts(second));
    std::vector<std::size_t> order(first.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t bin) { return first[bin] + second[bin]; });
    std::pair<BinCounts, BinCounts> cells{{0}, {0}};
    for (const std::size_t bin : order) {
        const auto filled = static_cast<double>(cells.first.back() + cells.second.back());
        if (filled >= least) {
            cells.first.push_back(0);
            cells.second.push_back(0);
        }
        cells.first.back() += first[bin];
        cells.second.back() += second[bin];
    }
    return cells;
}

double homogeneity(const BinCounts& first, const BinCounts& second)
{
    const double share = sumOfCounts(first) / (sumOfCounts(first) + sumOfCounts(second));
    double statistic = 0;
    for (std::size_t cell = 0; cell < first.size(); ++cell) {
        const auto all = static_cast<double>(first[cell] + second[cell]);
        statistic +=
            std::pow(static_cast<double>(first[cell]) - all * share, 2) / (all * share * (1 - share));
    }
    return first.size() < 2 ? 1
                            : boost::math::gamma_q(static_cast<double>(first.size() - 1) / 2, statistic / 2);
}

// The Wilcoxon rank-sum test over ordered bins. It sees a small move of all the values, which the chi-squared
// test spreads over its cells.
double sameLocation(const BinCounts& first, const BinCounts& second)
{
    const double own = sumOfCounts(second);
    const double all = sumOfCounts(first) + own;
    double below = 0;
    double sum = 0;
    double squares = 0;
    for (std::size_t bin = 0; bin < first.size(); ++bin) {
        const auto count = static_cast<double>(first[bin] + second[bin]);
        const double rank = below + count / 2 - all / 2;
        sum += static_cast<double>(second[bin]) * rank;
        squares += count * rank * rank;
        below += count;
    }
    // With nearly all rows in one bin, the sum is far from normal.
    const auto commonest = static_cast<double>(std::ranges::max(first));
    if (std::min(own, all - own) * (1 - commonest / std::max(all - own, 1.0)) < 30 || own == all)
        return 1;
    return std::erfc(std::abs(sum) / std::sqrt(2 * own * (all - own) / (all * (all - 1)) * squares));
}

// A binomial test of each bin, for whether `second` has too many of its rows. It sees a few rows where there
// were none, whose bin is too thin for the chi-squared test.
double noCrowdedBin(const BinCounts& first, const BinCounts& second)
{
    const double share = sumOfCounts(second) / (sumOfCounts(first) + sumOfCounts(second));
    double least = 1;
    for (std::size_t bin = 0; bin < first.size(); ++bin) {
        if (second[bin] > 0)
            least = std::min(least, boost::math::ibeta(static_cast<double>(second[bin]),
                                                       static_cast<double>(first[bin] + 1), share));
    }
    return least * static_cast<double>(first.size());
}

float quantileOf(const Histogram& histogram, double share)
{
    double below = 0;
    for (std::size_t bin = 0; bin < histogram.edges.size(); ++bin) {
        below += static_cast<double>(histogram.counts[bin]);
        if (below >= share * sumOfCounts(histogram.counts))
            return histogram.edges[bin];
    }
    return 0;
}

// Time passes, so later dates are no change. What counts is earlier ones, missing ones, and ones far in the
// future.
void allowForTime(const Histogram& reference, const FeatureValues& live, double today, BinCounts& first,
                  BinCounts& second)
{
    constexpr float kYear = 366;
    const float latest = reference.edges.back();
    const float spread = quantileOf(reference, 0.75) - quantileOf(reference, 0.25);
    const double horizon = std::max<double>(latest, today) + std::max(kYear, 2 * spread);
    const auto count = [&](double above) {
        return std::ranges::count_if(live.numbers(), [&](float day) { return day >= above; });
    };
    const std::int64_t absurd = count(horizon);
    // Dates of birth have no business being recent.
    const bool movesWithTheClock =
        spread < 10 * kYear &&
        2 * count(std::floor(quantileOf(reference, 0.9)) - 1) >= std::ssize(live.numbers());
    if (movesWithTheClock) {
        const std::int64_t early = second.front();
        first = {0, std::accumulate(first.begin(), first.end(), std::int64_t{0}), 0};
        second = {early, std::ssize(live.numbers()) - early - absurd, absurd};
    } else if (spread < 10 * kYear || 2 * second.back() < std::ssize(live.numbers())) {
        second.back() = absurd;
    }
}

} // namespace

Divergence divergenceOf(const BinCounts& first, const BinCounts& second)
{
    const auto cells = joinedThinBins(first, second);
    Divergence found{.pValue = homogeneity(cells.first, cells.second)};
    const auto totals = std::pair(sumOfCounts(first), sumOfCounts(second));
    for (std::size_t bin = 0; bin < first.size(); ++bin)
        found.lInfinity =
            std::max(found.lInfinity, std::abs(static_cast<double>(first[bin]) / totals.first -
                                               static_cast<double>(second[bin]) / totals.second));
    double bits = 0;
    for (std::size_t cell = 0; cell < cells.first.size(); ++cell) {
        const double one = static_cast<double>(cells.first[cell]) / totals.first;
        const double other = static_cast<double>(cells.second[cell]) / totals.second;
        for (const double share : {one, other})
            bits += share > 0 ? share * std::log2(2 * share / (one + other)) / 2 : 0;
    }
    found.jensenShannon = std::sqrt(std::max(bits, 0.0));
    return found;
}

Json judgeDrift(const Histogram& reference, const FeatureValues& live, const DriftRule& rule)
{
    const Histogram seen = reference.alike(live);
    if (std::min(reference.rows(), seen.rows()) < kLeastRows)
        return {{"state", "not enough data"}};

    BinCounts first = reference.counts;
    BinCounts second = seen.counts;
    double ofLocation = 1;
    if (live.feature().categorical) {
        std::map<std::uint64_t, std::pair<std::int64_t, std::int64_t>> both;
        for (const auto& [value, count] : reference.byValue)
            both[value].first = count;
        for (const auto& [value, count] : seen.byValue)
            both[value].second = count;
        first = second = {};
        for (const auto& [value, counts] : both) {
            first.push_back(counts.first);
            second.push_back(counts.second);
        }
    } else {
        if (live.feature().isTime() && !reference.edges.empty())
            allowForTime(reference, live, rule.today, first, second);
        ofLocation = sameLocation(first, second);
    }
    first.push_back(reference.missing);
    second.push_back(seen.missing);
    if (sumOfCounts(second) < kLeastRows)
        return {{"state", "not enough data"}};

    const Divergence found = divergenceOf(first, second);
    const double testsOfFeature = live.feature().categorical ? 2 : 3;
    const double chance =
        std::min(1.0, testsOfFeature * std::min({found.pValue, ofLocation, noCrowdedBin(first, second)}));
    const bool alerts =
        found.jensenShannon > rule.threshold && chance < kFalseAlarms / static_cast<double>(rule.tests);
    return {{"state", alerts ? "alert" : "quiet"},
            {"distance", found.jensenShannon},
            {"jensen_shannon", found.jensenShannon},
            {"l_infinity", found.lInfinity},
            {"p_value", chance}};
}

} // namespace trainyard
