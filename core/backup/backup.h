#pragma once

#include "backup/verification.h"
#include "base/text.h"

// A backup is a folder that mirrors the workspace, with backup.json beside its files.
namespace trainyard {

struct BackupReport {
    std::uint64_t files = 0; // that had to be copied
    std::uint64_t bytes = 0;
    std::vector<Damage> damage; // in what was copied from
    Strings omittedSecrets;
};

// An engine may be running. An earlier backup of this workspace in `folder` is brought up to date. It keeps
// its copy of whatever the workspace has lost or damaged.
BackupReport backUp(const Workspace& workspace, const fs::path& folder, bool withSecrets);

// Copies the backup to a folder that is not there yet, and checks it. Throws if its database is unusable.
BackupReport copyBackup(const fs::path& folder, const fs::path& destination);

} // namespace trainyard
