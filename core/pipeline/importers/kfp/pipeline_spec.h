#pragma once

#include "pipeline/importers/kfp/task.h"

namespace trainyard::kfp {

// The whole file in the native format.
YamlNode translatePipeline(Translation& translation);

} // namespace trainyard::kfp
