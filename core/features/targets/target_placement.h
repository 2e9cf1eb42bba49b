#pragma once

#include "features/targets/targets.h"
#include "scheduler/extensions.h"

namespace trainyard {

// On the target that the step names.
std::shared_ptr<Placement> targetPlacement(Targets& targets);

} // namespace trainyard
