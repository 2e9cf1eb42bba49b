#pragma once

#include "protocol/process_setup.h"
#include "scheduler/attempt.h"

namespace trainyard {

// What the agent of that rank is to observe, guard and show.
ProcessSetup agentSetupOf(const AttemptContext& context, int rank);

} // namespace trainyard
