#pragma once

#include "workers/runtimes/networks/network.h"
#include "workers/training/examples.h"
#include "workers/training/ranks/rank_group.h"
#include "workers/training/settings.h"

namespace trainyard {

struct Training {
    const WorkerJob& job;
    const TrainingSettings& settings;
    const ModelManifest& manifest;
    const DataOrder& order;
    const Examples& examples;
    const Examples& validation;
    Network& network;
    const ProcessLayout& layout;
    RankGroup& workers;
    const RankLink* everyone; // null when there are only workers
};

// Runs a worker's part of the training, from the newest checkpoint on. With validation examples, the leader's
// network ends with the weights of its best epoch. Returns false if it was asked to stop, and left a
// checkpoint instead.
bool train(const Training& training);

} // namespace trainyard
