#pragma once

#include "protocol/observations.h"
#include "scheduler/attempt.h"

// What the agents saw a command read, and what that means for the cache. Not for the main thread.
namespace trainyard {

// A step in a container is not observed: it sees only its image and its inputs, which are in the cache key.
bool isObserved(const Step& step);

// Returns what one rank read, including in the earlier attempts whose files it resumed from.
Observations observationsOf(const Workspace& workspace, const std::string& run, const std::string& step,
                            int attempt, int rank);
// Returns what all ranks read in the step's last attempt.
Observations observationsOf(const Workspace& workspace, const StepRecord& step);
// Call it for an attempt that resumes from the files or checkpoints of `former`.
void inheritObservations(const AttemptContext& context, const StepRecord& former);

// Returns why the result can never be reused. An empty text means that it can be, as long as nothing in
// `seen` changes.
std::string reasonNeverToReuse(const Workspace& workspace, const StepRecord& step, const Observations& seen);

} // namespace trainyard
