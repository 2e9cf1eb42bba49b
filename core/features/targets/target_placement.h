#pragma once

#include "features/targets/targets.h"
#include "scheduler/extensions.h"

namespace trainyard {

// Runs each step on the target that it names.
std::shared_ptr<Placement> targetPlacement(Targets& targets);

} // namespace trainyard
