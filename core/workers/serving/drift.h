#pragma once

#include "model_format/histogram.h"

namespace trainyard {

using BinCounts = std::vector<std::int64_t>;

// How far apart two histograms with the same bins are.
struct Divergence {
    double jensenShannon = 0; // the distance, with base 2, from 0 to 1
    double lInfinity = 0;
    double pValue = 1; // of a chi-squared test that both come from one distribution
};

Divergence divergenceOf(const BinCounts& first, const BinCounts& second);

struct DriftRule {
    double threshold = 0;
    std::size_t tests = 1; // how many tests are made together
    double today = 0;      // in days since 1970
};

// {state, distance, jensen_shannon, l_infinity, p_value}. The state is `alert` if the distance passes the
// threshold and is significant. Otherwise it is `quiet`, or `not enough data`.
Json judgeDrift(const Histogram& reference, const FeatureValues& live, const DriftRule& rule);

} // namespace trainyard
