#pragma once

#include "protocol/node_files.h"

namespace trainyard {

// Starts a child process that stands in for the engine's MLflow API on this node, and returns its loopback
// port. `job` is the job's folder. See protocol/relayed_calls.h.
int startTrackingRelay(const NodeSpec& spec, const fs::path& job, int node);

} // namespace trainyard
