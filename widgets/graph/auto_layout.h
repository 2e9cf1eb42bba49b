#pragma once

#include "graph/node_item.h"
#include "pipeline/editing/pipeline_editor.h"

namespace trainyard {

constexpr double kColumnPitch = NodeShape::kWidth + 48;
constexpr double kRowPitch = 10 * NodeShape::kGrid;

// Returns the first free place in the column to the right of that step.
Position placeAfter(const std::string& step, const Positions& positions);

// Columns from left to right in the order of dependency, each step level with those that feed it.
Positions automaticLayout(const Pipeline& pipeline);
// A place for every step: the file's, else the one in `remembered`, else an automatic one below the others.
Positions completeLayout(const Pipeline& pipeline, const Positions& remembered = {});

} // namespace trainyard
