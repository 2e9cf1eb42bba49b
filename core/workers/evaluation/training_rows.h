#pragma once

#include "workers/evaluation/row_identity.h"

namespace trainyard {

struct TrainingSet {
    std::vector<JobInput> tables;
    Strings inputs; // the columns that a built-in model reads
};

// From the job's inputs PREFIXtraining.N and PREFIXmodel.
TrainingSet trainingSetOf(const WorkerJob& job, const std::string& prefix);

// For each row of `table`, whether the set has it too, under any id, date or file name. Nothing if that
// cannot be told.
std::optional<std::vector<bool>> findTrainingRows(const JobInput& table, const std::string& target,
                                                  const TrainingSet& training);

} // namespace trainyard
