#pragma once

#include "pipeline/step_fields.h"

namespace trainyard {

// Null for a step without `tune`.
std::shared_ptr<const Tuning> readTuning(StepFields& fields, const Step& step);

} // namespace trainyard
