#pragma once

#include "protocol/workspace.h"

namespace trainyard {

// Sets room aside, so that on a full disk a step's failure can be stored and an engine can start.
void reserveRoom(const Workspace& workspace);
// Gives up the room for an engine's start, if it is needed.
void makeRoomToStart(const Workspace& workspace);
bool isDiskFull(const Workspace& workspace);
// Nothing if the file system does not tell.
std::optional<std::uint64_t> freeBytes(const Workspace& workspace);

} // namespace trainyard
