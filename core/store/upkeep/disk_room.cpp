#include "store/upkeep/disk_room.h"

#include <fcntl.h>
#include <unistd.h>

namespace trainyard {

void reserveRoomForDatabase(const Workspace& workspace)
{
    // As much as the first region of the log's index covers, so that the index need not grow either.
    constexpr off_t kBytes = off_t{16} << 20U;
    const FileDescriptor log(::open((workspace.database().native() + "-wal").c_str(), O_WRONLY | O_CLOEXEC));
    // Best effort: not every file system can, and the disk may be full already.
    ::fallocate(log.get(), FALLOC_FL_KEEP_SIZE, 0, kBytes);
}

bool isDiskFull(const Workspace& workspace)
{
    constexpr std::uintmax_t kLeastBytes = std::uintmax_t{256} * 1024;
    std::error_code unknown;
    const fs::space_info space = fs::space(workspace.root(), unknown);
    return !unknown && space.capacity > 0 && (::geteuid() == 0 ? space.free : space.available) < kLeastBytes;
}

} // namespace trainyard
