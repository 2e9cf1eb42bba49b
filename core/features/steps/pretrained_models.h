#pragma once

#include "scheduler/extensions.h"

namespace trainyard {

// Handles the finetune steps. It puts the commit that a model's branch is at into the cache key, and has the
// worker download that very commit.
StepHandler recipeHandler(const Workspace& workspace);

} // namespace trainyard
