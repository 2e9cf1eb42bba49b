#pragma once

#include <string>

namespace trainyard {

// Is node $TRAINYARD_NODE of the job in that folder of $TRAINYARD_DEPOT: meets the other nodes, and runs each
// of its plan's processes under an agent. See protocol/node_files.h. A second node of that number does
// nothing.
int runNode(const std::string& jobFolder);

} // namespace trainyard
