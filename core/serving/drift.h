#pragma once

#include "base/json.h"

#include <vector>

namespace trainyard {

// How far apart two histograms with the same bins are.
struct Divergence {
    double jensenShannon = 0; // the distance, with base 2, from 0 to 1
    double lInfinity = 0;
    double pValue = 1; // of a chi-squared test that both come from one distribution
};

Divergence divergenceOf(const std::vector<std::int64_t>& first, const std::vector<std::int64_t>& second);

// {state, distance, jensen_shannon, l_infinity, p_value}. The state is `alert` if the distance, which is
// L-infinity for categories, passes the threshold and is significant among that many tests. Otherwise it is
// `quiet`, or `not enough data`.
Json judgeDrift(const std::vector<std::int64_t>& reference, const std::vector<std::int64_t>& live,
                bool categorical, double threshold, std::size_t tests);

} // namespace trainyard
