#pragma once

#include "protocol/node_files.h"

// A node's part in caching a command and in keeping its files. `job` is the job's folder in the depot.
namespace trainyard {

Environment hashedNodeVariables(const std::string& salt);
// Returns what has changed on this node since the cached result was made. Returns null if the engine sent no
// cached result.
Json changesOnNode(const fs::path& job, int node, const Environment& variables);

void fillWorkingFolder(const NodeSpec& spec, const fs::path& depot, const fs::path& job,
                       const fs::path& folder, int node);
// Puts what the processes wrote in `folder` where the engine fetches it.
void handOverFiles(const fs::path& folder, const fs::path& job, int node);

// Reopens the file's folder, and returns `file`. Otherwise an NFS client remembers for a while that a file
// was absent.
fs::path afresh(const fs::path& file);

} // namespace trainyard
