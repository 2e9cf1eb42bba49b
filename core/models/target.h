#pragma once

#include "models/parquet_table.h"

namespace trainyard {

// What a model predicts.
struct Target {
    std::string name;
    Strings classes; // empty for regression; of two classes, the second is the positive one
    double mean = 0; // a regression network learns the standardised value
    double scale = 1;

    bool isRegression() const { return classes.empty(); }
    std::string task() const
    {
        return isRegression() ? "regression" : classes.size() == 2 ? "binary" : "multiclass";
    }
    std::size_t width() const { return isRegression() ? 1 : classes.size(); }
};

// Follows the job's `target`, `task` and `positive`.
Target fitTarget(const JobInput& table, const WorkerJob& job);
// Per row, the class's index or the standardised value. NaN for a missing target or an unknown class.
std::vector<float> encodeTarget(const Target& target, const RowBatch& rows);
// What each class's loss is multiplied by, following the job's `class_weights` and `balance_classes`, so that
// the mean over rows with these `counts` is 1. Empty when all count alike.
std::vector<float> classWeights(const Target& target, const std::vector<std::int64_t>& counts,
                                const WorkerJob& job);
bool weighsClasses(const WorkerJob& job);

} // namespace trainyard
