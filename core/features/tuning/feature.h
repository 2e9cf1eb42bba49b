#pragma once

#include "features/tuning/study.h"
#include "routing/route.h"

namespace trainyard {

Routes studyRoutes(const Workspace& workspace);

} // namespace trainyard
