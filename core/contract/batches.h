#pragma once

#include "contract/route.h"

namespace trainyard::api {

struct TrainingBatchRef {
    std::string run;
    std::string step;
    std::int64_t number = 1; // the training step, from 1
};

// The rows that a built-in network learned from in one training step. Columns of bytes are left out.
struct TrainingBatch {
    std::int64_t step = 0;
    std::vector<std::int64_t> rows; // their numbers in the table, from 0
    IfAny<Strings> columns;
    IfAny<std::vector<std::vector<std::optional<std::string>>>> values; // by row, then by column
};

inline constexpr Route<TrainingBatchRef, TrainingBatch> getTrainingBatch{
    Method::Get, "/runs/:run/steps/:step/batches/:number", Role::Viewer,
    "The rows of a built-in network's batch at a training step"};

} // namespace trainyard::api
