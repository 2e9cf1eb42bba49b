#pragma once

#include "base/json.h"
#include "protocol/workspace.h"

namespace trainyard {

enum class Collection : std::uint8_t { Preview, Free };

// Finds the artifacts, checkpoints, files and logs that only runs older than `age` seconds need. Gives the
// answer of POST /gc. It is slow, and must run in the engine's process.
Json collectGarbage(const Workspace& workspace, double age, Collection mode);

} // namespace trainyard
