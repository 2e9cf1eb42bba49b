#pragma once

#include "base/files.h"

namespace trainyard {

// A writer that has stalled with the file open, as a download may, gets this long.
constexpr double kOpenFilePatienceSeconds = 600;

// It can only tell for a local file of this user's own.
bool isOpenForWriting(const fs::path& path);

} // namespace trainyard
