#pragma once

#include "features/tracking/run_facts.h"

#include <span>

namespace trainyard {

// The columns that tell most about these runs, of which the first count most: their validation metric, and
// then the parameters that differ between them.
Strings defaultColumns(std::span<RunFacts* const> runs);

} // namespace trainyard
