#pragma once

#include "pipeline/pipeline_reader.h"

namespace trainyard {

// Reads one entry of `steps`. It does not check what the step's links point at.
Step readStep(const YamlEntry& entry, const Parameters& parameters, const PipelineSource& source,
              Problems& problems);

} // namespace trainyard
