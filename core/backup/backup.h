#pragma once

#include "backup/verification.h"
#include "base/text.h"

// A backup is a folder that mirrors the workspace, with backup.json beside its files.
namespace trainyard {

struct BackupReport {
    std::uint64_t files = 0; // how many had to be copied
    std::uint64_t bytes = 0;
    std::vector<Damage> damage; // found in the source
    Strings omittedSecrets;
};

// Backs up the workspace, even while an engine is running. An earlier backup of this workspace in `folder` is
// updated, and keeps its copy of anything that is now missing or damaged in the workspace.
BackupReport backUp(const Workspace& workspace, const fs::path& folder, bool withSecrets);

// Copies the backup to a folder that is not there yet, and checks it. Throws if its database is unusable.
BackupReport copyBackup(const fs::path& folder, const fs::path& destination);

} // namespace trainyard
