#pragma once

#include "protocol/worker_job.h"

namespace trainyard {

void readImages(const WorkerJob& job);
// Writes the output `predictions` for the inputs `model` and `table`.
void predictTable(const WorkerJob& job);
// Acts as a replica of the input `model`, as protocol/replica_frames.h describes, until its endpoint
// disconnects.
void serveModel(const WorkerJob& job);

// Loads the input `model`, and writes its manifest into the folder `signature`.
void describeModel(const WorkerJob& job);
// Writes the histograms of the input `table`, and of the `model`'s predictions for it, to the output `json`.
void profileTable(const WorkerJob& job);

} // namespace trainyard
