#pragma once

#include "base/text.h"

#include <map>

namespace trainyard {

// A process that a signal such as SIGSTOP has stopped: the step's own, or one of its descendants.
struct Suspension {
    int pid = 0;
    std::optional<std::int64_t> innerRank; // the rank that horovodrun or mpirun gave it
};

// Returns the stopped processes of this machine, keyed by their value of the environment variable `variable`.
// Processes under a debugger do not count.
std::map<std::string, Suspension> findSuspensions(const std::string& variable);

} // namespace trainyard
