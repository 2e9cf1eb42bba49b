#pragma once

#include "scheduler/expansion.h"

namespace trainyard {

Expansion* makeGroup(ExpansionContext context, QObject* parent);
Expansion* makeLoop(ExpansionContext context, QObject* parent);

// Returns the number of iterations of a loop whose items are known. Throws if there are too many, or if its
// input is not a list.
std::size_t iterationCount(const Step& loop, const StepInputs& inputs);
// Returns the loop's own inputs, plus the current artifact if it loops over a list of artifacts.
StepInputs inputsOfIteration(const Step& loop, StepInputs inputs, std::size_t index);

} // namespace trainyard
