#pragma once

#include "pipeline/importers/kfp/bindings.h"

namespace trainyard::kfp {

// A task's trigger condition as a native `if`. Throws when it names what the task is not given.
std::string nativeCondition(std::string_view condition, const Bindings& inputs);

} // namespace trainyard::kfp
