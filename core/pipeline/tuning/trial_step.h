#pragma once

#include "pipeline/pipeline.h"

namespace trainyard {

// Returns the ordinary step that runs one trial of `tuned` with these values. Throws if the values conflict.
Step trialStep(const Step& tuned, const Json& values);

} // namespace trainyard
