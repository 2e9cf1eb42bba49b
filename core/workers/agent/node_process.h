#pragma once

#include "protocol/node_files.h"

namespace trainyard {

bool hasOwnTrackingServer();

// With what only the node can add: where a worker finds its libraries, and MLflow's client the relay on
// `relayPort`, if that is not 0.
NodeSpec::Process asStartedHere(NodeSpec::Process process, const NodeSpec& spec, int relayPort);

} // namespace trainyard
