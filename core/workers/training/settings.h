#pragma once

#include "protocol/worker_job.h"

namespace trainyard {

struct TrainingSettings {
    enum class Schedule : std::uint8_t { Constant, Linear, Cosine };

    std::int64_t epochs = 0;
    std::int64_t maxSteps = 0;
    std::int64_t batchSize = 0;    // over all workers
    std::int64_t accumulation = 1; // passes that a worker's part of a batch is split into
    std::int64_t patience = 0;     // 0 never stops early
    std::uint64_t seed = 0;

    bool usesSgd = false; // or else AdamW
    double learningRate = 0;
    double weightDecay = 0;
    double momentum = 0;
    double clipNorm = 0; // 0 does not clip
    Schedule schedule = Schedule::Constant;
    std::int64_t warmupSteps = 0;

    bool flips = false;
    std::int64_t shift = 0;
    std::string precision;
    bool repeatable = false;
    bool probesBatchSize = false;
    bool reportsUnweightedLoss = false;
    double checkpointSeconds = 0;

    explicit TrainingSettings(const WorkerJob& job);
    // Returns the learning rate of `step`, counted from 0, in a training of `total` steps. It is a float,
    // because it is sent to servers as one.
    float rateAt(std::int64_t step, std::int64_t total) const;
};

} // namespace trainyard
