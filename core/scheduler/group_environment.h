#pragma once

#include "scheduler/attempt.h"

// How the processes of one step find each other, through the variables of each launcher that a script may
// expect.
namespace trainyard {

// The first port is for the rendezvous. A cluster also needs one for its scheduler and one for each process.
int portsNeeded(const Step& step);
// Adds the variables that the step's own `env` may override.
void addGroupVariables(const AttemptContext& context, int rank, Environment& variables);
// Adds the variables that the step's own `env` may not override.
void addGpuVariables(const AttemptContext& context, int rank, Environment& variables);

} // namespace trainyard
