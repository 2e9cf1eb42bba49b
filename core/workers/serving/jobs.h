#pragma once

#include "protocol/worker_job.h"

// The jobs of trainyard-endpoint.
namespace trainyard {

// Each job but runLlamaServer() has an EndpointConfig as its option `config`. All but the first two write the
// output `json`.

// Serves the endpoint, and rereads its job file for each line on standard input. It outlives the engine,
// until the next engine replaces it.
void serveEndpoint(const WorkerJob& job);
// Becomes a llama-server for the input `model`, with the endpoint's `settings`, on the Unix socket `socket`.
// At first use, it converts the model and installs llama.cpp.
void runLlamaServer(const WorkerJob& job);
// Compares the logged requests with the input `profile`, if there is one, and with earlier requests.
void monitorEndpoint(const WorkerJob& job);
// Joins `labels` to the logged requests, and reports the labels that it refuses.
void joinLabels(const WorkerJob& job);
// Writes the labelled requests as the output `csv`; with `details`, also their ids, times and answers.
void writeLabelledRows(const WorkerJob& job);
// Gathers the evidence on the configuration's rollout, using the options `started` and `rules`. Scores the
// labels only if `new_labels` is set.
void judgeRollout(const WorkerJob& job);
// Sends the newest `count` logged requests to the configuration's one model.
void replayRequests(const WorkerJob& job);
// Sends `body` to `path` at `host` for `seconds` at each number of clients.
void measureLoad(const WorkerJob& job);

} // namespace trainyard
