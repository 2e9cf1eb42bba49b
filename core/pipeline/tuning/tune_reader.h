#pragma once

#include "pipeline/step_fields.h"

namespace trainyard {

// Returns null if the step has no `tune`.
std::shared_ptr<const Tuning> readTuning(StepFields& fields, const Step& step);

} // namespace trainyard
