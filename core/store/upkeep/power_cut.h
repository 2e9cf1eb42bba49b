#pragma once

#include "protocol/workspace.h"
#include "store/database.h"

// A power cut can truncate what was stored since the last sync. None of it has been acknowledged, but rows
// may name it. A file in the workspace tells which boot it was in use in, and until when all is on the disk.
namespace trainyard {

// As the engine starts: removes such artifacts, and fails the runs that made them.
void recoverAndMarkInUse(const Workspace& workspace, Database& database);
void noteSyncedUntil(const Workspace& workspace, fs::file_time_type time);
// As the engine leaves, after its last sync.
void markClosed(const Workspace& workspace);

// Since when writes may have been lost, in seconds. Nothing, unless recovery is still to come.
std::optional<double> unsyncedSince(const Workspace& workspace);
bool wasStoredSince(const fs::path& artifact, double time);

} // namespace trainyard
