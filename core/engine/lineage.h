#pragma once

#include "engine/services.h"

namespace trainyard {

// The step and all that fed it, nearest first, each with the run that did the work and the inputs, code and
// parameters that it had.
Json lineageOf(Services& services, const StepRecord& step);
// From the step that first made the artifact.
Json lineageOf(Services& services, const std::string& digest);

} // namespace trainyard
