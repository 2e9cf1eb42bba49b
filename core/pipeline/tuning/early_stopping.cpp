#include "pipeline/tuning/early_stopping.h"

#include "base/median.h"

#include <algorithm>
#include <cmath>

namespace trainyard {
namespace {

constexpr std::size_t kLeastFinished = 3;

} // namespace

void LossRecord::add(double loss)
{
    ++reports;
    if (std::isfinite(loss) && (lows.empty() || loss < lows.back().second))
        lows.emplace_back(reports, loss);
}

double LossRecord::lowestAfter(std::int64_t count) const
{
    const auto later = std::ranges::upper_bound(lows, count, {}, [](const auto& low) { return low.first; });
    return later == lows.begin() ? HUGE_VAL : std::prev(later)->second;
}

bool isFallingBehind(const LossRecord& trial, const std::vector<LossRecord>& finished, int warmup)
{
    if (finished.size() < kLeastFinished)
        return false;
    std::vector<double> lengths;
    std::vector<double> losses;
    for (const auto& other : finished) {
        lengths.push_back(static_cast<double>(other.reports));
        losses.push_back(other.lowestAfter(trial.reports));
    }
    const auto reports = static_cast<double>(trial.reports);
    // One that has come as far as any may be saving its outputs, and stopping it would save nothing.
    if (reports < (warmup > 0 ? warmup : std::max(2.0, medianOf(lengths) / 5)) ||
        reports == std::ranges::max(lengths))
        return false;
    return trial.lowestAfter(trial.reports) > medianOf(losses);
}

} // namespace trainyard
