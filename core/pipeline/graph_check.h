#pragma once

#include "pipeline/pipeline.h"
#include "pipeline/problem.h"

namespace trainyard {

// Reports what only the whole graph shows: links to nothing, links of the wrong type, and cycles.
void checkGraph(const Pipeline& pipeline, Problems& problems);

} // namespace trainyard
