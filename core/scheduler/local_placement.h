#pragma once

#include "scheduler/extensions.h"
#include "scheduler/resource_queue.h"

namespace trainyard {

// Runs steps as processes on this machine, once the queue grants what they need.
std::shared_ptr<Placement> localPlacement(ResourceQueue& queue);
// Runs steps at once, on a thread of the engine.
std::shared_ptr<Placement> enginePlacement();

} // namespace trainyard
