#pragma once

#include "features/comparison/step_changes.h"

namespace trainyard {

// Both versions' steps as one graph. The caller fills in `baseline` and `candidate`.
api::ModelDifference pipelineDifference(const Provenance& baseline, const Provenance& candidate,
                                        const TextOfDigest& textOf);

} // namespace trainyard
