#pragma once

#include "protocol/worker_job.h"

#include <fcntl.h>
#include <sys/file.h>

namespace trainyard {

// Waits until no other process is making `path`. The turn lasts as long as the returned descriptor.
inline FileDescriptor turnToMake(const fs::path& path, const char* whileWaiting = nullptr)
{
    fs::create_directories(path.parent_path());
    FileDescriptor turn = openFile(path.native() + ".turn", O_RDWR | O_CREAT);
    if (::flock(turn.get(), LOCK_EX | LOCK_NB) != 0) {
        if (whileWaiting)
            logLine(whileWaiting);
        if (::flock(turn.get(), LOCK_EX) != 0)
            throw systemError("lock", path);
    }
    return turn;
}

} // namespace trainyard
