#pragma once

#include "engine/services.h"
#include "protocol/worker_job.h"

namespace trainyard {

// Runs a worker outside any run, in a fresh folder inside `folder`, and waits for it. Throws its error.
void runWorker(std::string_view program, const WorkerJob& job, const fs::path& folder);

// Scores a file of raw rows, and returns the CSV that it wrote in `folder`. `readOptions` are table.read's,
// as typed. Not for the main thread.
fs::path predictFile(Services& services, const ModelVersion& model, const JobInput& rows,
                     const std::map<std::string, std::string>& readOptions, const fs::path& folder);

} // namespace trainyard
