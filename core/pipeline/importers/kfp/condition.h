#pragma once

#include "pipeline/importers/kfp/bindings.h"

namespace trainyard::kfp {

// Translates a task's trigger condition to a native `if`. Throws if it refers to an input that the task
// lacks.
std::string nativeCondition(std::string_view condition, const Bindings& inputs);

} // namespace trainyard::kfp
