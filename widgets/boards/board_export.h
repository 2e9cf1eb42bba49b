#pragma once

#include "client/board_requests.h"

namespace trainyard {

// What `trainyard-workbench --board` does. It switches to the light theme, so it is not for the window's own
// process, which calls writeBoard().
void drawBoard(const Workspace& workspace, const BoardOrder& order);

} // namespace trainyard
