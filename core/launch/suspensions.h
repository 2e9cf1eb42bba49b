#pragma once

#include "launch/launcher.h"

namespace trainyard {

// The processes of this machine that a signal has stopped, by the value that they have for `variable`. Those
// under a debugger do not count.
std::map<std::string, Suspension> findSuspensions(const std::string& variable);

} // namespace trainyard
