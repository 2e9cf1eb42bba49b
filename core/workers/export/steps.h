#pragma once

#include "protocol/worker_job.h"

namespace trainyard {

// Writes the input `model` to the output `onnx`, and what its check found to the output `json`. The check
// also uses the input `table`, if there is one.
void exportOnnxFile(const WorkerJob& job);

} // namespace trainyard
