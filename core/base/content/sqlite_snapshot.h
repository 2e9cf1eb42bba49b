#pragma once

#include "base/files.h"

#include <memory>

namespace trainyard {

// A SQLite database that is in use has committed rows outside its file, or uncommitted ones in it. This is a
// copy of what is committed, made by SQLite. Null for any other file, which can be read as it is.
std::shared_ptr<TemporaryPath> snapshotIfLiveDatabase(const fs::path& file);

} // namespace trainyard
