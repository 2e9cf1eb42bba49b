#pragma once

#include "pipeline/pipeline_reader.h"

namespace trainyard {

// Reads one entry of `steps`, apart from what its links point at.
Step readStep(const YamlEntry& entry, const Parameters& parameters, const PipelineSource& source,
              Problems& problems);

} // namespace trainyard
