#pragma once

#include "protocol/workspace.h"
#include "routing/route.h"

namespace trainyard {

// Makes each route wait for the disk before it acknowledges a change or tells of a run's end.
Routes answeringDurably(Routes routes, const Workspace& workspace);

} // namespace trainyard
