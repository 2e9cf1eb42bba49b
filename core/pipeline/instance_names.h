#pragma once

#include "base/text.h"

// In a run, a step is named GROUP/CHILD inside a group, LOOP[0]/CHILD inside a loop, and STEP[0] as a trial.
namespace trainyard {

// Whether `name` is `holder` or a step inside it. Where `holder` omits an index such as [0], any matches.
bool liesIn(std::string_view name, std::string_view holder);
// Returns the name without indices, as problems give it: LOOP/CHILD.
std::string withoutNumbers(std::string_view name);
// Returns the id of the top-level step that contains the named step.
std::string outermostStep(std::string_view name);

} // namespace trainyard
