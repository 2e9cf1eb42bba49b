#pragma once

#include "base/text.h"
#include "protocol/workspace.h"

#include <fcntl.h>
#include <sys/file.h>

namespace trainyard {

// Keeps garbage collections, backups and checks from running at the same time, in any process, for as long as
// the descriptor is open. Several may hold the lock with LOCK_SH.
inline FileDescriptor lockForUpkeep(const Workspace& workspace, int kind = LOCK_EX)
{
    FileDescriptor lock = openFile(workspace.root() / "upkeep.lock", O_RDWR | O_CREAT, 0600);
    if (::flock(lock.get(), kind | LOCK_NB) != 0)
        throw Error(
            ErrorCode::Conflict,
            phrase("%1 is being backed up, checked or cleaned. Try again afterwards.", workspace.root()));
    return lock;
}

} // namespace trainyard
