#pragma once

#include "base/files.h"

namespace trainyard {

// Keeps other users out of a workspace or a backup, whoever created its folder. If the folder has other uses
// or another owner, it keeps its mode, and Trainyard's own entries in it are made private instead.
void makePrivate(const fs::path& root);

} // namespace trainyard
