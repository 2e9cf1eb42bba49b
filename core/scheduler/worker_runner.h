#pragma once

#include "base/process.h"
#include "base/text.h"
#include "protocol/worker_job.h"

namespace trainyard {

// Runs a worker outside any attempt, in a fresh folder inside `folder`, and waits for it. Returns its
// warnings, or throws its error. Not for the main thread.
//
// Only a few run at once, and the others wait their turn. The worker is killed when the thread's
// CancellationScope says so, and when the engine ends in any way.
Strings runWorker(std::string_view program, const WorkerJob& job, const fs::path& folder,
                  Environment variables = {});

} // namespace trainyard
