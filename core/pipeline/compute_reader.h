#pragma once

#include "pipeline/step_fields.h"

namespace trainyard {

// Reads a step's `compute` and, for a command, the `run` and `env` that its pools inherit.
Compute readCompute(StepFields& fields, const StepType& type);

} // namespace trainyard
