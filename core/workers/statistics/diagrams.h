#pragma once

#include "workers/statistics/bootstrap.h"
#include "workers/statistics/scores.h"

// The data of a comparison's charts, as docs/api/comparisons.md describes it.
namespace trainyard {

ClassificationScores scoreClasses(const Predictions& predictions);
// At most `most` of a curve's points, with both ends.
ThresholdCurve thinned(const ThresholdCurve& curve, std::size_t most);

Json numbersJson(const Numbers& values);
Json intervalJson(const Interval& interval);

// Returns `confusion`, `curves` and, for two classes, `thresholds`.
Json classDiagrams(const Predictions& predictions);
// Returns a diagram for each version, on the same rows and with the same bins.
std::vector<Json> residualDiagrams(const std::vector<Predictions>& versions);

} // namespace trainyard
