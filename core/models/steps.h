#pragma once

#include "protocol/worker_job.h"

// The steps of trainyard-model. pipeline/step_catalog.cpp declares their ports and parameters.
namespace trainyard {

void trainNetwork(const WorkerJob& job);
void evaluateModel(const WorkerJob& job);
// Writes the output `predictions` for the inputs `model` and `table`.
void predictTable(const WorkerJob& job);

} // namespace trainyard
