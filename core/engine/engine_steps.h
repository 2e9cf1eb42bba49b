#pragma once

#include "engine/attempt.h"

namespace trainyard {

// file, model.gate, model.register and model.deploy, which need no process of their own. Not for the main
// thread.
AttemptResult runEngineStep(const AttemptContext& context);

AttemptResult gateModel(const AttemptContext& context);
AttemptResult deployModel(const AttemptContext& context);
AttemptResult registerModel(const AttemptContext& context);

void logLine(const AttemptContext& context, const std::string& line);
// Of the input `evaluation`.
Json readEvaluation(const AttemptContext& context);

} // namespace trainyard
