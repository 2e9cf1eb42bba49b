#pragma once

#include "scheduler/extensions.h"
#include "scheduler/resource_queue.h"

namespace trainyard {

// As processes of this machine, once the queue grants what they need.
std::shared_ptr<Placement> localPlacement(ResourceQueue& queue);
// At once, on a thread of the engine.
std::shared_ptr<Placement> enginePlacement();

} // namespace trainyard
