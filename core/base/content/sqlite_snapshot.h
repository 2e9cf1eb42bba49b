#pragma once

#include "base/files.h"

#include <memory>

namespace trainyard {

// Returns a copy of the committed data, made by SQLite, if the file is a database in use: such a database has
// committed rows outside its file, or uncommitted ones in it. Returns null for any other file, which can be
// read as it is.
std::shared_ptr<TemporaryPath> snapshotIfLiveDatabase(const fs::path& file);

} // namespace trainyard
