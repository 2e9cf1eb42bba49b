#pragma once

#include "pipeline/pipeline.h"
#include "pipeline/problem.h"

namespace trainyard {

// Reports what only the whole graph shows: links to nothing, links of the wrong type, and cycles.
// `inputs` are those of the group whose steps these are, if they are a group's.
void checkGraph(const Pipeline& pipeline, const std::vector<Port>* inputs, Problems& problems);
std::optional<std::string> linkFault(const Pipeline& pipeline, const std::vector<Port>* inputs,
                                     const Port& input, const Link& link, bool suggest = true);

} // namespace trainyard
