#pragma once

#include "scheduler/extensions.h"

namespace trainyard {

// The handlers of the step types that belong to no other feature.
void addBasicSteps(Extensions& extensions, const Workspace& workspace);

} // namespace trainyard
