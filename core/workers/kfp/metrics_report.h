#pragma once

#include "workers/kfp/artifacts.h"

namespace trainyard::kfp {

// Gives each metrics artifact its evaluation file, and reports their numbers as the step's metrics.
void reportMetrics(const WorkerJob& job, const std::map<std::string, ArtifactRecord>& artifacts);

} // namespace trainyard::kfp
