#pragma once

#include "contract/upkeep.h"
#include "protocol/workspace.h"

namespace trainyard {

enum class Collection : std::uint8_t { Preview, Free };

// Finds the artifacts, checkpoints, files and logs that only runs older than `age` seconds need. It is slow,
// and must run in the engine's process.
api::GarbageReport collectGarbage(const Workspace& workspace, double age, Collection mode);

} // namespace trainyard
