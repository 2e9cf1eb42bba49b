#pragma once

#include "scheduler/attempt.h"

namespace trainyard {

// Holds a gate's model against the alias in `beat`, logs the findings, and gives the content of verdict.json.
// Not for the main thread.
Json challengeAlias(const AttemptContext& context, const Json& evaluation);

} // namespace trainyard
