#pragma once

#include "pipeline/step_fields.h"

// The keys that say whether, when and how often a step runs.
namespace trainyard {

constexpr std::size_t kMaxItems = 10'000;

const Option& parallelismOption();

// `if` and `after`, and the steps that its placeholders mention. Call it once all else has been read.
void readOrder(StepFields& fields, Step& step);
// All of a group but its steps, which need the types of its inputs.
Group readGroupKeys(StepFields& fields, const Step& step);

} // namespace trainyard
