#pragma once

#include "scheduler/attempt.h"

// How the processes of one step find each other, in the words of each launcher that a script may expect.
namespace trainyard {

// The first is the rendezvous port; a cluster has one more for its scheduler and one for each process.
int portsNeeded(const Step& step);
// What the step's own `env` may still override.
void addGroupVariables(const AttemptContext& context, int rank, Environment& variables);
// What it may not.
void addGpuVariables(const AttemptContext& context, int rank, Environment& variables);

} // namespace trainyard
