#pragma once

#include "protocol/worker_job.h"
#include "scheduler/services.h"

// What the workspace's lineage knows about the rows behind a model or a table. Not for the main thread.
namespace trainyard {

// The digests of the tables that a model was trained and validated on. None if they are not all known.
Strings trainingTablesOf(Services& services, const std::string& model);
// Gives them to the job of an evaluating step, as the inputs training.N.
void addTrainingTables(Services& services, WorkerJob& job);

// The columns by which the split that led to a table kept rows together.
Strings splitColumnsOf(Services& services, const std::string& table);

} // namespace trainyard
