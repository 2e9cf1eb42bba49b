#pragma once

#include "protocol/workspace.h"

#include <vector>

// Writes do not wait for the disk one by one. The engine notes them, and syncs them together before it
// acknowledges anything. The notes belong to this process, and any thread may use them.
namespace trainyard {

// Waits until those files, those folders with all in them, and their names are on the disk.
void syncPaths(const std::vector<fs::path>& paths);

// The next sync covers this file or folder.
void noteUnsynced(const fs::path& path);
// For before a row is written that must not outlive its files.
void syncNotedFiles();
// The noted files, and then the database's commits.
void syncWorkspace(const Workspace& workspace);

// Something has been written that no client may learn of before it is on the disk, such as a run's end.
void requireSyncBeforeAnswers();
void syncIfRequired(const Workspace& workspace);

} // namespace trainyard
