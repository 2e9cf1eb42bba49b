#pragma once

#include "base/process.h"

namespace trainyard {

// Leaves out the variables that belong to the terminal, the desktop or the login, and those that Trainyard
// sets anew for each step. docs/caching.md lists them.
Environment variablesThatMatter(Environment variables);
// Also leaves out those that a cluster's scheduler sets anew for each job.
Environment nodeVariablesThatMatter(Environment variables);

} // namespace trainyard
