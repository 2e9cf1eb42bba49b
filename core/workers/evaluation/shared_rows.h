#pragma once

#include "workers/runtimes/parquet_table.h"
#include "workers/statistics/predictions.h"

namespace trainyard {

// A comparison's inputs for a version start with this: model, training.N, evaluation.N and table.N.
std::string portPrefix(std::size_t version);

// The rows of the job's table that every version has a prediction for.
struct SharedRows {
    std::string mismatch; // why the versions cannot be compared as they are; nothing else is set then

    std::vector<std::int64_t> rows;    // ascending
    std::vector<Predictions> versions; // in that order; their own `rows` are those of `tables`
    Strings tables;                    // the inputs with the tables that the versions predicted
    Json trainedOn;                    // for each version, a count or null
    std::size_t leftOut = 0;
    Strings predictionColumns; // which are outputs of a version, where a table came with its predictions
    Strings notes;
};

SharedRows findSharedRows(const WorkerJob& job);

} // namespace trainyard
