#pragma once

#include "features/vertex/call.h"
#include "scheduler/attempt.h"

namespace trainyard::vertex {

// Throws unless the BatchPredictionJob can run. Returns it with its version and its output folder filled in.
Json checkedBatchJob(const Call& call, const Json& request);
// The step vertex.predict. It serves the model at an endpoint of its own, so that the answers are those of
// any other.
AttemptResult predictBatch(Service& service, const AttemptContext& context);

} // namespace trainyard::vertex
