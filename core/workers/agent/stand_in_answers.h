#pragma once

#include "protocol/relayed_calls.h"

namespace trainyard {

struct StandInAnswer {
    Json body;         // null if only the engine can answer
    std::string newId; // of the run or the model that the call makes
};

// What lets a script go on logging while the engine is away. `query` has the call's parameters.
StandInAnswer standInAnswer(const RelayedCall& call, const std::map<std::string, std::string>& query);

} // namespace trainyard
