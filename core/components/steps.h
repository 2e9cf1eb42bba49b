#pragma once

#include "protocol/worker_job.h"

namespace trainyard {

// When the component fails, this process ends as it did.
void runComponent(const WorkerJob& job);
void importArtifact(const WorkerJob& job);

} // namespace trainyard
