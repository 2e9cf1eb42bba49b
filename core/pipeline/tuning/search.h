#pragma once

#include "pipeline/tuning/tuning.h"

namespace trainyard {

// A trial, as a search knows it.
struct Observation {
    Json values;
    // Lower is better. A trial without one is under way, failed or was stopped, and its scope are
    // avoided.
    std::optional<double> loss;
};

// The values for the next trial, which none of `trials` has; nothing once the space is used up. The same
// trials always lead to the same values.
std::optional<Json> nextValues(const Tuning& tuning, const std::vector<Observation>& trials);

} // namespace trainyard
