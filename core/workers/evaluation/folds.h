#pragma once

#include "workers/evaluation/row_identity.h"
#include "workers/statistics/predictions.h"

namespace trainyard {

// Which rows each model of a cross-validation learns from, and which it is scored on.
struct Folds {
    int count = 0;
    std::vector<int> heldBy;          // by place; -1 for the earliest period, which is never held out
    std::vector<std::uint64_t> units; // by place; rows of one unit are in one fold
    Strings group;
    std::string time; // with it, a fold's model learns only from earlier rows

    Places heldPlaces(int fold) const;
    Places trainingPlaces(int fold) const;
};

// Some rows of a table, by place.
struct FoldRows {
    Places numbers;     // in the table
    RowHashes contents; // equal for copies
    RowHashes classes;  // spread evenly over the folds; empty for a quantity
};

// Follows the job's `group`, `time` and `seed`, for its input `train`.
Folds assignFolds(const WorkerJob& job, const FoldRows& rows, int count);

// Writes the job's output `evaluation` from each fold's predictions for its held-out rows, and reports each
// metric's mean and spread.
void writeFoldEvaluation(const WorkerJob& job, const Folds& folds, std::vector<Predictions> parts);

} // namespace trainyard
