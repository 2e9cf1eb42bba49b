#pragma once

#include "engine/attempt.h"

namespace trainyard {

// file, model.gate and model.register, which need no process of their own. Not for the main thread.
AttemptResult runEngineStep(const AttemptContext& context);

} // namespace trainyard
