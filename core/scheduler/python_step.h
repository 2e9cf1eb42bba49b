#pragma once

#include "scheduler/attempt.h"

namespace trainyard {

// Puts a table.python step's code, and the program that runs it, into its working folder.
void placePythonScript(const AttemptContext& context);

} // namespace trainyard
