#pragma once

#include "scheduler/attempt.h"

namespace trainyard {

// Does the work of a step that needs no process, and logs its error. Not for the main thread.
AttemptResult runEngineStep(const std::function<AttemptResult(const AttemptContext&)>& work,
                            const AttemptContext& context);
void logLine(const AttemptContext& context, const std::string& line);

} // namespace trainyard
