#pragma once

#include "features/targets/compute_target.h"
#include "launch/remote_job.h"
#include "scheduler/attempt.h"

namespace trainyard {

// Takes the processes as they would run here, and puts placeholders in place of this machine's paths.
RemoteWork remoteWorkOf(const ComputeTarget& target, const AttemptContext& context,
                        const std::vector<ProcessSpec>& processes);

} // namespace trainyard
