#pragma once

#include "pipeline/importers/kfp/task.h"

namespace trainyard::kfp {

// The native `steps` of the root DAG.
YamlNode rootSteps(const Scope& scope, Translation& translation);

} // namespace trainyard::kfp
