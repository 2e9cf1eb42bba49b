#pragma once

#include "pipeline/pipeline.h"
#include "pipeline/problem.h"

namespace trainyard {

// Reports the problems that need the whole graph: dangling links, links of the wrong type, and cycles. If
// `pipeline` is the body of a group, `inputs` are that group's inputs; otherwise pass null.
void checkGraph(const Pipeline& pipeline, const std::vector<Port>* inputs, Problems& problems);
std::optional<std::string> linkFault(const Pipeline& pipeline, const std::vector<Port>* inputs,
                                     const Port& input, const Link& link, bool suggest = true);

} // namespace trainyard
