#pragma once

#include "base/json.h"

namespace trainyard::kfp {

// Converts a hand-written component, with `inputs`, `outputs` and `implementation`, into the one-task
// pipeline that the SDK would compile from it. Throws if that is not possible.
Json specOfComponent(const Json& component);

} // namespace trainyard::kfp
