#pragma once

#include "scheduler/attempt.h"

namespace trainyard {

// A step whose handler needs no process. Not for the main thread.
AttemptResult runEngineStep(const AttemptContext& context);

AttemptResult bringFileIn(const AttemptContext& context);
void nameBroughtFile(const Step& step, Artifacts& outputs);
AttemptResult gateModel(const AttemptContext& context);
AttemptResult deployModel(const AttemptContext& context);
AttemptResult readLabelledRequests(const AttemptContext& context);
AttemptResult registerModel(const AttemptContext& context);

void logLine(const AttemptContext& context, const std::string& line);
// Of the input `evaluation`.
Json readEvaluation(const AttemptContext& context);

} // namespace trainyard
