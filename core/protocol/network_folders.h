#pragma once

#include "base/files.h"

namespace trainyard {

// Returns the name of the folder's file system, such as NFS, if several machines can share it. Otherwise
// returns an empty text.
std::string networkFileSystemOf(const fs::path& folder);

} // namespace trainyard
