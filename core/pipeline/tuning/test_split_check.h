#pragma once

#include "pipeline/pipeline.h"
#include "pipeline/problem.h"

namespace trainyard {

// Also looks inside groups.
bool hasTunedStep(const Pipeline& pipeline);
// Reports each tuned step that test rows can reach, through any steps and groups of the whole pipeline.
void checkTuning(const Pipeline& pipeline, Problems& problems);

} // namespace trainyard
