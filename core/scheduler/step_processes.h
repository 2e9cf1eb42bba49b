#pragma once

#include "launch/launcher.h"
#include "scheduler/attempt.h"

// The contract between the engine and a step's processes: their folders, arguments and environment.
namespace trainyard {

// Lays out the attempt's folder afresh. Returns free ports for a command's processes to meet on.
std::vector<int> prepareAttempt(const AttemptContext& context);
// Returns one process for each rank.
std::vector<ProcessSpec> processesOf(const AttemptContext& context);

} // namespace trainyard
