#pragma once

#include "base/files.h"

namespace trainyard {

// How long to wait for a writer that has stalled with the file open, as a download may.
constexpr double kOpenFilePatienceSeconds = 600;

// Works only for local files that this user owns; returns false for others.
bool isOpenForWriting(const fs::path& path);

} // namespace trainyard
