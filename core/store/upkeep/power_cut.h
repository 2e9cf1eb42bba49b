#pragma once

#include "protocol/workspace.h"
#include "store/database.h"

// A power cut can truncate what was stored since the last sync. None of it has been acknowledged, but rows
// may name it. A file in the workspace records the boot during which the workspace was in use, and the time
// of the last sync.
namespace trainyard {

// Call it when the engine starts. Removes truncated artifacts, and fails the runs that made them.
void recoverAndMarkInUse(const Workspace& workspace, Database& database);
void noteSyncedUntil(const Workspace& workspace, fs::file_time_type time);
// Call it when the engine exits, after its last sync.
void markClosed(const Workspace& workspace);

// Returns the time, in seconds, from which writes may have been lost. Returns nothing unless recovery is
// pending.
std::optional<double> unsyncedSince(const Workspace& workspace);
bool wasStoredSince(const fs::path& artifact, double time);

} // namespace trainyard
