#pragma once

#include "base/files.h"

namespace trainyard {

// The project that work in this folder belongs to: the name of its Git repository, or else its own name.
std::string projectNameOf(const fs::path& folder);

} // namespace trainyard
