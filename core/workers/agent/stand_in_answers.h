#pragma once

#include "protocol/relayed_calls.h"

namespace trainyard {

struct StandInAnswer {
    Json body;         // null if only the engine can answer
    std::string newId; // the id of the run or the model that the call creates
};

// Answers a call on the node, so that a script can go on logging while the engine is unreachable. `query` has
// the call's parameters.
StandInAnswer standInAnswer(const RelayedCall& call, const std::map<std::string, std::string>& query);

} // namespace trainyard
