#pragma once

#include "protocol/workspace.h"

namespace trainyard {

// Reserves disk space, so that on a full disk a step's failure can be stored and an engine can start.
void reserveRoom(const Workspace& workspace);
// Frees the space that was reserved for an engine's start, if the disk is nearly full.
void makeRoomToStart(const Workspace& workspace);
bool isDiskFull(const Workspace& workspace);
// Returns nothing if the file system does not report it.
std::optional<std::uint64_t> freeBytes(const Workspace& workspace);

} // namespace trainyard
