#pragma once

#include "pipeline/tuning/tuning.h"

namespace trainyard {

// A trial, as a search knows it.
struct Observation {
    Json values;
    // Lower is better. A trial has no loss if it is running, failed or was stopped; the search avoids values
    // near such a trial.
    std::optional<double> loss;
};

// Returns untried values for the next trial, or nothing once the space is exhausted. The same `trials` always
// give the same values.
std::optional<Json> nextValues(const Tuning& tuning, const std::vector<Observation>& trials);

} // namespace trainyard
