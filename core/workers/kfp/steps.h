#pragma once

#include "protocol/worker_job.h"

namespace trainyard {

// If the command or the component fails, this process ends with the same exit code or signal.
// runCommandInContainer() runs a `command` step that has an `image`.
void runCommandInContainer(const WorkerJob& job);
void exportToBucket(const WorkerJob& job);
void runComponent(const WorkerJob& job);
void importArtifact(const WorkerJob& job);

} // namespace trainyard
