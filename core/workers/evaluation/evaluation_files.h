#pragma once

#include "workers/runtimes/parquet_table.h"
#include "workers/statistics/predictions.h"

// An evaluation's folder, whether a built-in model or another framework made the predictions.
namespace trainyard {

// Writes only the predicted rows. evaluation.json gets `report` and the fields that are needed to read the
// rows back.
void writePredictions(const fs::path& folder, const Predictions& predictions, Json report = Json::object());
Predictions readPredictions(const fs::path& folder);

// Writes the job's output `evaluation` and reports its metrics. `table` has the rows that were predicted.
void writeEvaluation(const WorkerJob& job, const JobInput& table, const Predictions& predictions,
                     Json report = Json::object());

} // namespace trainyard
