#pragma once

#include "base/text.h"

#include <map>

namespace trainyard {

// A process that a signal such as SIGSTOP has stopped: the step's own, or one of its descendants.
struct Suspension {
    int pid = 0;
    std::optional<std::int64_t> innerRank; // what horovodrun or mpirun numbered it
};

// The processes of this machine that a signal has stopped, by the value that they have for `variable`. Those
// under a debugger do not count.
std::map<std::string, Suspension> findSuspensions(const std::string& variable);

} // namespace trainyard
