#pragma once

#include "scheduler/expansion.h"

namespace trainyard {

Expansion* makeGroup(ExpansionContext context, QObject* parent);
Expansion* makeLoop(ExpansionContext context, QObject* parent);

// How often a loop whose items are known runs. Throws if that is too often, or its input is no list.
std::size_t iterationCount(const Step& loop, const StepInputs& inputs);
// The loop's own inputs and, over a list of artifacts, the current one.
StepInputs inputsOfIteration(const Step& loop, StepInputs inputs, std::size_t index);

} // namespace trainyard
