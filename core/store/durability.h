#pragma once

#include "protocol/workspace.h"

#include <vector>

// Writes do not wait for the disk one by one. The engine notes them, and syncs them together before it
// acknowledges anything. The notes belong to this process, and any thread may use them.
namespace trainyard {

// Waits until these files, these folders with all their content, and their directory entries are on the disk.
void syncPaths(const std::vector<fs::path>& paths);

// The next sync covers this file or folder.
void noteUnsynced(const fs::path& path);
// Call it before writing a row that must not reach the disk ahead of its files.
void syncNotedFiles();
// Syncs the noted files, and then the database's commits.
void syncWorkspace(const Workspace& workspace);

// Call it after writing something that no client may learn of before it is on the disk, such as a run's end.
void requireSyncBeforeAnswers();
void syncIfRequired(const Workspace& workspace);

} // namespace trainyard
