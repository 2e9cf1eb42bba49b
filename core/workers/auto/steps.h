#pragma once

#include "protocol/worker_job.h"

namespace trainyard {

// The step train.auto.
void trainEnsemble(const WorkerJob& job);

} // namespace trainyard
