#pragma once

#include "features/vertex/call.h"

namespace trainyard::vertex {

// Begins a run in an experiment, and returns its resource name.
std::string openExperimentRun(Call& call, const std::string& experiment, const std::string& name);

} // namespace trainyard::vertex
