#pragma once

#include "protocol/worker_job.h"

namespace trainyard {

// When the component fails, this process ends as it did.
// A `command` step that has an `image`.
void runCommandInContainer(const WorkerJob& job);
void exportToBucket(const WorkerJob& job);
void runComponent(const WorkerJob& job);
void importArtifact(const WorkerJob& job);

} // namespace trainyard
