#include "features/tuning/trial_score.h"

#include "store/curve.h"
#include "store/metric_store.h"

#include <algorithm>

namespace trainyard {
namespace {

// The built-in steps keep the weights with the lowest validation loss.
std::optional<std::int64_t> keptStep(Database& database, std::int64_t step)
{
    std::optional<std::int64_t> kept;
    double lowest = HUGE_VAL;
    Curve(database, step, "validation_loss").forEachPoint(Curve::Part::Kept, [&](const MetricPoint& point) {
        if (point.value < lowest) {
            lowest = point.value;
            kept = point.step;
        }
    });
    return kept;
}

} // namespace

TrialScore scoreOf(Database& database, std::int64_t step, const Tuning& tuning)
{
    // What a trial prints is only a guess at its metrics.
    if (MetricStore(database).arePrinted(step))
        return {};
    const auto kept = tuning.measurement == Measurement::Kept ? keptStep(database, step) : std::nullopt;
    TrialScore score;
    // Asynchronous logging delivers them in any order.
    std::vector<MetricPoint> points;
    Curve(database, step, tuning.metric).forEachPoint(Curve::Part::Kept, [&](const MetricPoint& point) {
        points.push_back(point);
    });
    std::ranges::stable_sort(points, {}, &MetricPoint::step);
    for (const auto& point : points) {
        score.record.add(tuning.lossOf(point.value));
        if (!kept || point.step == kept)
            score.value = point.value;
    }
    if (tuning.measurement == Measurement::Best && !score.record.lows.empty())
        score.value = tuning.lossOf(score.record.lows.back().second);
    return score;
}

const TrialRecord* bestTrial(const std::vector<TrialRecord>& trials, const Tuning& tuning)
{
    const TrialRecord* best = nullptr;
    for (const auto& trial : trials) {
        if (trial.outcome == TrialOutcome::Succeeded &&
            (!best || tuning.lossOf(trial.value) < tuning.lossOf(best->value)))
            best = &trial;
    }
    return best;
}

} // namespace trainyard
