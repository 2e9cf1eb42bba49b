#pragma once

#include "protocol/workspace.h"
#include "routing/route.h"

namespace trainyard {

Routes profileRoutes(const Workspace& workspace);

} // namespace trainyard
