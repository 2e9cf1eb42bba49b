#pragma once

#include "protocol/node_files.h"

namespace trainyard {

bool hasOwnTrackingServer();

// Adds the settings that only the node knows: where a worker finds its libraries and, if `relayPort` is not
// 0, where MLflow's client finds the relay.
NodeSpec::Process asStartedHere(NodeSpec::Process process, const NodeSpec& spec, int relayPort);

} // namespace trainyard
