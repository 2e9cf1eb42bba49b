#pragma once

#include "protocol/node_files.h"

// A node's part in caching a command and in keeping its files. `job` is the job's folder in the depot.
namespace trainyard {

Environment hashedNodeVariables(const std::string& salt);
// What differs here from when the cached result was made. Null if the engine has none.
Json changesOnNode(const fs::path& job, int node, const Environment& variables);

void fillWorkingFolder(const NodeSpec& spec, const fs::path& depot, const fs::path& job,
                       const fs::path& folder, int node);
// Puts what the processes wrote there where the engine fetches it.
void handOverFiles(const fs::path& folder, const fs::path& job, int node);

// A client of NFS remembers for a while that a file was absent, unless its folder is opened again.
fs::path afresh(const fs::path& file);

} // namespace trainyard
