#pragma once

#include "protocol/worker_job.h"

// The steps of trainyard-table. pipeline/step_catalog.cpp declares their ports and parameters.
namespace trainyard {

// When scoring, it takes the input `model`, and writes the output `as_written` if the job has one.
void readTable(const WorkerJob& job);
void validateTable(const WorkerJob& job);
void queryTables(const WorkerJob& job);
void filterRows(const WorkerJob& job);
void selectColumns(const WorkerJob& job);
void deriveColumns(const WorkerJob& job);
void joinTables(const WorkerJob& job);
void aggregateRows(const WorkerJob& job);
void splitTable(const WorkerJob& job);
// Writes the inputs `table` and `predictions` side by side to the output `csv`.
void exportPredictions(const WorkerJob& job);
// Writes the input `table` to the output `csv`, for a program to read.
void exportTable(const WorkerJob& job);
// These write what the API's /rows and /columns give, from the input `table` to the output `json`.
void readRows(const WorkerJob& job);
void describeColumns(const WorkerJob& job);
// Runs the option `steps` on the first rows of the inputs, and writes what the API's /previews gives.
void previewSteps(const WorkerJob& job);

// The functions of the step types that make tables, by `uses`.
std::map<std::string, WorkerStep> tableSteps();

} // namespace trainyard
