#pragma once

#include "model_format/features.h"
#include "workers/runtimes/parquet_table.h"

namespace trainyard {

// Follows the job's `target`, `task` and `positive`.
Target fitTarget(const JobInput& table, const WorkerJob& job);
// Logs which class is the positive one, if there are two.
void logPositiveClass(const Strings& classes);
// Per row, the class's index or the standardised value. NaN for a missing target or an unknown class.
std::vector<float> encodeTarget(const Target& target, const RowBatch& rows);
// What each class's loss is multiplied by, following the job's `class_weights` and `balance_classes`, so that
// the mean over rows with these `counts` is 1. Empty when all count alike.
std::vector<float> classWeights(const Target& target, const std::vector<std::int64_t>& counts,
                                const WorkerJob& job);
bool weighsClasses(const WorkerJob& job);
// Whether the job sets any option for class weights. A study that tunes such an option needs a loss that is
// comparable between trials.
inline bool reportsUnweightedLoss(const WorkerJob& job)
{
    return job.with.contains("class_weights") || job.with.contains("balance_classes");
}

} // namespace trainyard
