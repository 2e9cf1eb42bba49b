#pragma once

#include "engine/attempt.h"

namespace trainyard {

// Moves what an attempt wrote into the artifact store. Throws when an output is absent or not of its type.
Artifacts storeOutputs(const AttemptContext& context);

} // namespace trainyard
