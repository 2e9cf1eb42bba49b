#pragma once

#include <string>

namespace trainyard {

// Acts as node $TRAINYARD_NODE of the job in that folder of $TRAINYARD_DEPOT: meets the other nodes, and runs
// each process of its spec under an agent. See protocol/node_files.h. A second node with the same number does
// nothing.
int runNode(const std::string& jobFolder);

} // namespace trainyard
