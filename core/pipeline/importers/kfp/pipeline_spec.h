#pragma once

#include "pipeline/importers/kfp/task.h"

namespace trainyard::kfp {

// Translates the whole file into the native format.
YamlNode translatePipeline(Translation& translation);

} // namespace trainyard::kfp
