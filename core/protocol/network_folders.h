#pragma once

#include "base/files.h"

namespace trainyard {

// The name of the file system that holds the folder, such as NFS, if several machines can share it. Else
// empty.
std::string networkFileSystemOf(const fs::path& folder);

} // namespace trainyard
