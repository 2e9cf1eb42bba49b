#pragma once

#include "features/comparison/step_changes.h"
#include "store/records.h"

namespace trainyard {

// How the code of two runs' steps differs: {files, changes}. `files` counts those that were compared, and a
// change is as stepChanges() gives it, with the `steps` that have it.
Json codeDifference(const std::vector<StepRecord>& before, const std::vector<StepRecord>& after,
                    const TextOfDigest& textOf);

} // namespace trainyard
