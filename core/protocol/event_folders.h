#pragma once

#include "base/files.h"

#include <vector>

namespace trainyard {

// TensorBoard's event files anywhere below `folder`, sorted, which within one folder is oldest first.
std::vector<fs::path> eventFilesBelow(const fs::path& folder);

} // namespace trainyard
