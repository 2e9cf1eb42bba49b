#pragma once

#include "workers/runtimes/parquet_table.h"
#include "workers/statistics/predictions.h"

namespace trainyard {

// Returns the prefix of a version's inputs to a comparison. It is followed by model, training.N, evaluation.N
// or table.N.
std::string portPrefix(std::size_t version);

// The rows of the job's table that every version has a prediction for.
struct SharedRows {
    std::string mismatch; // why the versions cannot be compared as they are; nothing else is set then

    std::vector<std::int64_t> rows;    // ascending
    std::vector<Predictions> versions; // in the order of `rows`; their own `rows` refer to `tables`
    Strings tables;                    // the inputs with the tables that the versions predicted
    Json trainedOn;                    // for each version, how many rows it was trained on, or null
    std::size_t leftOut = 0;
    Strings predictionColumns; // the columns of a table that hold a version's predictions
    Strings notes;
};

SharedRows findSharedRows(const WorkerJob& job);

} // namespace trainyard
