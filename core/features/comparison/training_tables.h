#pragma once

#include "protocol/worker_job.h"
#include "store/storage.h"

// What the workspace's lineage knows about the rows behind a model or a table. Not for the main thread.
namespace trainyard {

// The digests of the tables that a model was trained and validated on. Empty unless all are known.
Strings trainingTablesOf(Storage& storage, const std::string& model);
// Adds those tables to the job of an evaluating step, as the inputs training.N.
void addTrainingTables(Storage& storage, WorkerJob& job);

// The columns by which the table.split step behind this table kept rows together.
Strings splitColumnsOf(Storage& storage, const std::string& table);

} // namespace trainyard
