#pragma once

#include "pipeline/editing/pipeline_editor.h"

namespace trainyard {

// Columns from left to right in the order of dependency, each step level with those that feed it.
Positions automaticLayout(const Pipeline& pipeline);
// A place for every step: the file's, else the one in `remembered`, else an automatic one below the others.
Positions completeLayout(const Pipeline& pipeline, const Positions& remembered = {});

} // namespace trainyard
