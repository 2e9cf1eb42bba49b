#pragma once

#include "protocol/observations.h"
#include "scheduler/attempt.h"

// What the agents saw a command read, and what that means for the cache. Not for the main thread.
namespace trainyard {

// A container sees only its image and its inputs, which are in the key.
bool isObserved(const Step& step);

// Of one rank, with what it read in the attempts whose files it went on from.
Observations observationsOf(const Workspace& workspace, const std::string& run, const std::string& step,
                            int attempt, int rank);
// Of all ranks, in the step's last attempt.
Observations observationsOf(const Workspace& workspace, const StepRecord& step);
// For an attempt that goes on from the files or checkpoints of that one.
void inheritObservations(const AttemptContext& context, const StepRecord& former);

// Why the result can never be used again; empty if it can, as long as `seen` holds.
std::string reasonNeverToReuse(const Workspace& workspace, const StepRecord& step, const Observations& seen);

} // namespace trainyard
