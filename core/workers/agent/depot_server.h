#pragma once

#include "base/files.h"

namespace trainyard {

// Serves that folder as a depot on standard input and output, until the engine hangs up. It also runs
// commands and starts nodes, which outlive it. launch/agent_depot.h is the other side.
int serveDepot(const fs::path& folder);

} // namespace trainyard
