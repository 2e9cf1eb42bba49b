#pragma once

#include "pipeline/pipeline.h"

namespace trainyard {

// The ordinary step that a tuned one is with these values. Throws if they do not go together.
Step trialStep(const Step& tuned, const Json& values);

} // namespace trainyard
