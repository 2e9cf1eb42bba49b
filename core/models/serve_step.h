#pragma once

#include "protocol/worker_job.h"

namespace trainyard {

// Is a replica of the input `model`, as protocol/replica_frames.h describes, until its endpoint hangs up.
void serveModel(const WorkerJob& job);

} // namespace trainyard
