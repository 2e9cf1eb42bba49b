#pragma once

#include "pipeline/step_fields.h"

// Reads the keys that say whether, when and how often a step runs.
namespace trainyard {

constexpr std::size_t kMaxItems = 10'000;

const Option& parallelismOption();

// Reads `if` and `after`, and makes the step wait for the steps that its placeholders refer to. Call it after
// all other keys have been read.
void readOrder(StepFields& fields, Step& step);
// Reads a group's keys except `steps`, which can be read only once its input types are known.
Group readGroupKeys(StepFields& fields, const Step& step);

} // namespace trainyard
