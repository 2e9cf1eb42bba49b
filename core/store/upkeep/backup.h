#pragma once

#include "base/json.h"
#include "protocol/workspace.h"

// A backup is a folder that mirrors the workspace, with backup.json beside its files.
namespace trainyard {

// An engine may be running. An earlier backup of this workspace in `folder` is brought up to date. Gives
// {files, bytes} of what it had to copy.
Json backUp(const Workspace& workspace, const fs::path& folder);

// Checks the backup, and copies it to a folder that is not there yet.
void copyBackup(const fs::path& folder, const fs::path& destination);

} // namespace trainyard
