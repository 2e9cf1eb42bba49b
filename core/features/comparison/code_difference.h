#pragma once

#include "features/comparison/step_changes.h"
#include "store/records.h"

namespace trainyard {

// How the code of two runs' steps differs. The caller fills in the runs' ids.
api::RunDifference codeDifference(const std::vector<StepRecord>& before, const std::vector<StepRecord>& after,
                                  const TextOfDigest& textOf);

} // namespace trainyard
