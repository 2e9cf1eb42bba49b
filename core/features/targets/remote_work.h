#pragma once

#include "launch/remote_job.h"
#include "scheduler/attempt.h"

namespace trainyard {

// Names the attempt's job on its target. It is a DNS label.
std::string jobIdOf(const AttemptContext& context);
// Takes the processes as they would run here, and puts placeholders in place of this machine's paths.
RemoteWork remoteWorkOf(const AttemptContext& context, const std::vector<ProcessSpec>& processes);

} // namespace trainyard
