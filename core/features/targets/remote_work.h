#pragma once

#include "features/targets/compute_target.h"
#include "launch/remote_job.h"
#include "scheduler/attempt.h"

namespace trainyard {

// Takes the processes as they would run locally, and replaces this machine's paths with placeholders.
RemoteWork remoteWorkOf(const ComputeTarget& target, const AttemptContext& context,
                        const std::vector<ProcessSpec>& processes);

} // namespace trainyard
