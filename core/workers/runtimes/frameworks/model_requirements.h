#pragma once

#include "base/process.h"
#include "model_format/model_files.h"

namespace trainyard {

// Returns the lock of the environment that a Python model is scored in: its own, or else one that is resolved
// from its requirements.txt or from what its files show. It runs nothing of the model's.
std::string lockOfModel(const ModelFiles& files, const Environment& caller);

} // namespace trainyard
