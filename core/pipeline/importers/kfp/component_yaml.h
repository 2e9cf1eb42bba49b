#pragma once

#include "base/json.h"

namespace trainyard::kfp {

// A hand-written component, with `inputs`, `outputs` and `implementation`, as the pipeline of one task that
// the SDK would compile it to. Throws when it cannot be one.
Json specOfComponent(const Json& component);

} // namespace trainyard::kfp
