#pragma once

#include "protocol/worker_job.h"
#include "workers/kfp/task_folder.h"

namespace trainyard::kfp {

// What Kubeflow tells a component.
struct ExecutorInput {
    Json message;
    Json facts; // for the placeholders that are not part of the message
};

// Also puts the input artifacts in the task's folder. `shared` is the run's own folder as the component sees
// it.
ExecutorInput prepareExecutorInput(const WorkerJob& job, const TaskFolder& task, const fs::path& shared);

// The folder that all tasks of this run share. It is made when it is first needed.
fs::path sharedRunFolder();

} // namespace trainyard::kfp
