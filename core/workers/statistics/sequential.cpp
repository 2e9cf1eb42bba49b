#include "workers/statistics/sequential.h"

namespace trainyard {

double sequentialBound(double level, double count, double usualCount)
{
    const double information = 8 * count / usualCount;
    return std::sqrt((1 + 1 / information) * std::log((1 + information) / std::pow(1 - level, 2)));
}

Difference sequentialDifference(const std::vector<Predictions>& pair, const Units& units,
                                const std::string& metric, double level)
{
    constexpr std::size_t kResamples = 400;
    constexpr double kUsualUnits = 1000;
    const auto count = static_cast<double>(unitCount(units));
    Difference difference =
        PairedBootstrap(pair, units, {metric}, kResamples).differenceByDeviation(1, 0, level);
    if (std::isnan(difference.interval.low))
        return difference;
    const double reach = (difference.interval.high - difference.delta) /
                         studentBound((1 - level) / 2, count - 1) *
                         sequentialBound(level, count, kUsualUnits);
    difference.interval = {difference.delta - reach, difference.delta + reach};
    return difference;
}

Verdict compareProportions(Proportion candidate, Proportion baseline, double tolerance)
{
    // With fewer, the normal approximation does not hold.
    constexpr double kLeastHits = 10;
    if (candidate.count == 0 || baseline.count == 0)
        return candidate.hits == 0 ? Verdict::Better : Verdict::Inconclusive;
    const double pooled = (candidate.hits + baseline.hits) / (candidate.count + baseline.count);
    const double error = std::sqrt(pooled * (1 - pooled) * (1 / candidate.count + 1 / baseline.count));
    const double excess = candidate.hits / candidate.count - baseline.hits / baseline.count - tolerance;
    if (candidate.hits >= kLeastHits && excess > error * sequentialBound(0.99, candidate.count, 200))
        return Verdict::Worse;
    return excess <= error ? Verdict::Better : Verdict::Inconclusive;
}

} // namespace trainyard
