#pragma once

#include "protocol/workspace.h"

namespace trainyard {

// Sets room aside for the database's write-ahead log, so that a step's failure can be stored on a full disk.
void reserveRoomForDatabase(const Workspace& workspace);
bool isDiskFull(const Workspace& workspace);

} // namespace trainyard
