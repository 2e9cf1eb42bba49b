#pragma once

#include "protocol/worker_job.h"

// The jobs of trainyard-endpoint.
namespace trainyard {

// Each has an EndpointConfig as its option `config`. All but the first write the output `json`.

// A line on standard input makes it read its job file again. It outlives the engine, until the next one
// replaces it.
void serveEndpoint(const WorkerJob& job);
// Compares the logged requests with the input `profile`, if there is one, and with the earlier ones.
void monitorEndpoint(const WorkerJob& job);
// Joins `labels` to the logged requests, and reports those that it refuses.
void joinLabels(const WorkerJob& job);
// Writes the labelled requests as the output `csv`; with `details`, also their ids, times and answers.
void writeLabelledRows(const WorkerJob& job);
// Gathers the evidence on the configuration's rollout, which has `started` and has `rules`. It scores the
// labels only with `new_labels`.
void judgeRollout(const WorkerJob& job);
// Sends the newest `count` logged requests to the configuration's one model.
void replayRequests(const WorkerJob& job);
// Sends `body` to `host` for `seconds` at each number of clients.
void measureLoad(const WorkerJob& job);

} // namespace trainyard
