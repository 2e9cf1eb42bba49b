#pragma once

#include "workers/statistics/predictions.h"

#include <functional>

namespace trainyard {

// What each feature adds to one row's prediction. The amounts add up to `prediction` minus `mean`.
struct ShapleyValues {
    double prediction = 0;
    double mean = 0; // over the background rows
    Numbers amounts;
    Numbers errors; // standard errors; NaN with one background row
};

// Returns the model's output for a background row, and again after each feature in `order` has taken the
// explained row's value.
using FeatureWalk = std::function<Numbers(std::size_t background, const Places& order)>;

// Walks from each background row in one random order and in its reverse. For those rows, that is exact up to
// interactions of two features.
ShapleyValues sampleShapleyValues(std::size_t features, std::size_t backgroundRows, const FeatureWalk& walk);

} // namespace trainyard
