#pragma once

#include "protocol/worker_job.h"

namespace trainyard {

// Settles the columns and the target of a finetune step, and leaves its rows in the working folder, as
// trainyard/recipes/job.py describes.
void prepareRecipeRows(const WorkerJob& job);

} // namespace trainyard
