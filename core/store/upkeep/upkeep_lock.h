#pragma once

#include "protocol/workspace.h"

#include <fcntl.h>
#include <sys/file.h>

namespace trainyard {

// Keeps a collection and a backup apart, in any process, for as long as the descriptor lives.
inline FileDescriptor lockForUpkeep(const Workspace& workspace)
{
    FileDescriptor lock = openFile(workspace.root() / "upkeep.lock", O_RDWR | O_CREAT, 0600);
    if (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0)
        throw Error(ErrorCode::Conflict,
                    "The workspace is being backed up or cleaned. Try again afterwards.");
    return lock;
}

} // namespace trainyard
