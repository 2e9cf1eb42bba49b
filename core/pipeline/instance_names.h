#pragma once

#include "base/text.h"

// In a run, a step is named GROUP/CHILD inside a group, LOOP[0]/CHILD inside a loop, and STEP[0] as a trial.
namespace trainyard {

// Whether `name` is `holder` or one of the steps inside it. Numbers that `holder` leaves out match any.
bool liesIn(std::string_view name, std::string_view holder);
// As a problem names it: LOOP/CHILD.
std::string withoutNumbers(std::string_view name);
// The step of the pipeline itself that holds it.
std::string outermostStep(std::string_view name);

} // namespace trainyard
