#pragma once

#include "contract/comparisons.h"
#include "scheduler/attempt.h"

namespace trainyard {

// Logs how the model does against a gate's `require`, and returns what it fails. Only rows that no model has
// seen count: those of the `comparison` with the champion, or without one, the evaluation's own new rows.
Strings unmetRequirements(const AttemptContext& context, const Json& evaluation,
                          const std::optional<api::Comparison>& comparison);

} // namespace trainyard
