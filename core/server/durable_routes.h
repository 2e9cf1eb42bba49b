#pragma once

#include "protocol/workspace.h"
#include "routing/route.h"

namespace trainyard {

// Makes each route sync to disk before it acknowledges a change or reports a run's end.
Routes answeringDurably(Routes routes, const Workspace& workspace);

} // namespace trainyard
