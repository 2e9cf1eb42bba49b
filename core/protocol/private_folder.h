#pragma once

#include "base/files.h"

namespace trainyard {

// Keeps other users out of a workspace or a backup, whoever made its folder. A folder that has other uses, or
// is somebody else's, keeps its mode; Trainyard's own entries in it are closed instead.
void makePrivate(const fs::path& root);

} // namespace trainyard
