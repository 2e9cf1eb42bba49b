#include "workers/training/settings.h"

#include "workers/runtimes/target.h"

#include <cmath>
#include <limits>
#include <numbers>

namespace trainyard {

TrainingSettings::TrainingSettings(const WorkerJob& job)
    : epochs(job.option("epochs")),
      maxSteps(job.with.value("max_steps", std::numeric_limits<std::int64_t>::max())),
      batchSize(job.option("batch_size")),
      accumulation(job.with.value("accumulation", 1)),
      patience(job.with.value("patience", 0)),
      seed(job.option("seed")),
      usesSgd(job.option("optimiser") == "sgd"),
      learningRate(job.option("learning_rate")),
      weightDecay(job.with.value("weight_decay", 0.0)),
      momentum(job.with.value("momentum", 0.0)),
      clipNorm(job.with.value("clip_norm", 0.0)),
      schedule(job.option("schedule") == "linear"   ? Schedule::Linear
               : job.option("schedule") == "cosine" ? Schedule::Cosine
                                                    : Schedule::Constant),
      warmupSteps(job.with.value("warmup_steps", 0)),
      flips(job.option("flip") == true),
      shift(job.with.value("shift", 0)),
      precision(job.text("precision")),
      repeatable(job.option("repeatable") == true),
      probesBatchSize(job.option("probe_batch_size") == true),
      reportsUnweightedLoss(trainyard::reportsUnweightedLoss(job)),
      checkpointSeconds(job.with.value("checkpoint_every", std::numeric_limits<double>::infinity()))
{
}

float TrainingSettings::rateAt(std::int64_t step, std::int64_t total) const
{
    const auto ratio = [](std::int64_t part, std::int64_t whole) {
        return static_cast<double>(part) / static_cast<double>(whole);
    };
    double factor = 1;
    if (step < warmupSteps)
        factor = ratio(step + 1, warmupSteps);
    else if (schedule == Schedule::Linear)
        factor = 1 - ratio(step - warmupSteps, total - warmupSteps);
    else if (schedule == Schedule::Cosine)
        factor = (1 + std::cos(std::numbers::pi * ratio(step - warmupSteps, total - warmupSteps))) / 2;
    return static_cast<float>(learningRate * factor);
}

} // namespace trainyard
