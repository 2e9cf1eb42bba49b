#pragma once

#include "workers/statistics/bootstrap.h"

// Statistics that stay valid however often they are looked at while the rows come in.
namespace trainyard {

// How many standard errors an interval must reach after `count` observations, so that with the probability
// `level` it holds at every count. It is Robbins' normal mixture, and tightest around `usualCount`.
double sequentialBound(double level, double count, double usualCount);

// Runs the gate's paired bootstrap, with an interval from sequentialBound().
Difference sequentialDifference(const std::vector<Predictions>& pair, const Units& units,
                                const std::string& metric, double level);

struct Proportion {
    double hits = 0;
    double count = 0;
};

// Worse if the candidate's share of bad outcomes is clearly more than `tolerance` above the baseline's,
// Better if it seems within that, and else Inconclusive.
Verdict compareProportions(Proportion candidate, Proportion baseline, double tolerance);

} // namespace trainyard
