#include "serving/drift.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <boost/math/special_functions/gamma.hpp>

namespace trainyard {
namespace {

constexpr double kLeastRows = 100;
constexpr double kFalseAlarms = 0.01;

double sumOfCounts(const std::vector<std::int64_t>& counts)
{
    return static_cast<double>(std::accumulate(counts.begin(), counts.end(), std::int64_t{0}));
}

double homogeneity(const std::vector<std::int64_t>& first, const std::vector<std::int64_t>& second)
{
    const double share = sumOfCounts(first) / (sumOfCounts(first) + sumOfCounts(second));
    // The test needs five expected rows on both sides of a cell, so the thinnest are joined.
    const double least = 5 / std::min(share, 1 - share);
    std::vector<std::pair<double, double>> bins; // all rows, and the first's
    bins.reserve(first.size());
    for (std::size_t bin = 0; bin < first.size(); ++bin)
        bins.emplace_back(first[bin] + second[bin], first[bin]);
    std::ranges::stable_sort(bins, {}, &std::pair<double, double>::first);
    std::vector<std::pair<double, double>> cells(1);
    for (const auto& [all, own] : bins) {
        if (cells.back().first >= least)
            cells.emplace_back();
        cells.back() = {cells.back().first + all, cells.back().second + own};
    }
    double statistic = 0;
    for (const auto& [all, own] : cells)
        statistic += std::pow(own - all * share, 2) / (all * share * (1 - share));
    return cells.size() < 2 ? 1
                            : boost::math::gamma_q(static_cast<double>(cells.size() - 1) / 2, statistic / 2);
}

} // namespace

Divergence divergenceOf(const std::vector<std::int64_t>& first, const std::vector<std::int64_t>& second)
{
    Divergence found{.pValue = homogeneity(first, second)};
    const auto totals = std::pair(sumOfCounts(first), sumOfCounts(second));
    double bits = 0;
    for (std::size_t bin = 0; bin < first.size(); ++bin) {
        const double one = static_cast<double>(first[bin]) / totals.first;
        const double other = static_cast<double>(second[bin]) / totals.second;
        found.lInfinity = std::max(found.lInfinity, std::abs(one - other));
        for (const double share : {one, other})
            bits += share > 0 ? share * std::log2(2 * share / (one + other)) / 2 : 0;
    }
    found.jensenShannon = std::sqrt(std::max(bits, 0.0));
    return found;
}

Json judgeDrift(const std::vector<std::int64_t>& reference, const std::vector<std::int64_t>& live,
                bool categorical, double threshold, std::size_t tests)
{
    if (std::min(sumOfCounts(reference), sumOfCounts(live)) < kLeastRows)
        return {{"state", "not enough data"}};
    const Divergence found = divergenceOf(reference, live);
    const double distance = categorical ? found.lInfinity : found.jensenShannon;
    return {{"state", distance > threshold && found.pValue < kFalseAlarms / static_cast<double>(tests)
                          ? "alert"
                          : "quiet"},
            {"distance", distance},
            {"jensen_shannon", found.jensenShannon},
            {"l_infinity", found.lInfinity},
            {"p_value", found.pValue}};
}

} // namespace trainyard
