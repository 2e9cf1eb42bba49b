#pragma once

#include "protocol/worker_job.h"

// features/comparison/ makes the jobs of a comparison, and docs/api/comparisons.md describes their results.
namespace trainyard {

void evaluateModel(const WorkerJob& job);
// The step predictions.evaluate.
void evaluatePredictions(const WorkerJob& job);

// Runs `train` on each fold of the input `train`, and writes the output `evaluation`.
void crossValidate(const WorkerJob& job, WorkerStep train);

// Writes the folder `comparison`: the summary, and each version's predictions for the rows that are compared.
void compareVersions(const WorkerJob& job);
// These read that folder, and write to the output `json`.
void listComparedRows(const WorkerJob& job);
void compareSlices(const WorkerJob& job);
void measureImportance(const WorkerJob& job);
void explainPrediction(const WorkerJob& job);
void measureLatency(const WorkerJob& job);

} // namespace trainyard
