#pragma once

#include "workers/evaluation/row_identity.h"

namespace trainyard {

struct TrainingSet {
    std::vector<JobInput> tables;
    Strings inputs; // the columns that a built-in model reads
};

// Reads the job's inputs PREFIXtraining.N and PREFIXmodel.
TrainingSet trainingSetOf(const WorkerJob& job, const std::string& prefix);

// Returns, for each row of `table`, whether the training set has it too, even under another id, date or file
// name. Returns nothing if that cannot be determined.
std::optional<std::vector<bool>> findTrainingRows(const JobInput& table, const std::string& target,
                                                  const TrainingSet& training);

} // namespace trainyard
