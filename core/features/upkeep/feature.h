#pragma once

#include "protocol/workspace.h"
#include "routing/route.h"

namespace trainyard {

Routes upkeepRoutes(const Workspace& workspace);

} // namespace trainyard
