#pragma once

#include "workers/statistics/bootstrap.h"

#include <functional>

namespace trainyard {

// The rows that have one value, or one range of values, in a column.
struct Slice {
    std::string column;
    std::size_t index = 0; // among the column's slices
    std::string label;
    Places places;
};

// Slices by quartiles, or by value if there are few values. NaN is missing. `textAt` formats the value at a
// place.
std::vector<Slice> sliceNumbers(const std::string& column, const Numbers& values,
                                const std::function<std::string(std::size_t)>& textAt);
// Makes a slice for each of the commonest values, and one for all the rest.
std::vector<Slice> sliceTexts(const std::string& column,
                              const std::vector<std::optional<std::string>>& values);

struct SliceResult {
    Slice slice;
    double baseline = NAN;
    double value = NAN;
    Difference difference;

    bool isJudged() const { return !std::isnan(difference.interval.low); }
};

// Returns the worst regression first, and slices too small to judge last. The intervals hold jointly at
// `level`, by Bonferroni's correction over the slices that are large enough.
std::vector<SliceResult> judgeSlices(const Predictions& baseline, const Predictions& candidate,
                                     const Units& units, std::vector<Slice> slices, const std::string& metric,
                                     double level, int threads = 1);
// Sets one model's value in each slice against its value on all rows. Returns those that are clearly worse
// first, and is otherwise like judgeSlices().
std::vector<SliceResult> findWeakSlices(const Predictions& predictions, const Units& units,
                                        std::vector<Slice> slices, const std::string& metric, double level,
                                        int threads = 1);

} // namespace trainyard
