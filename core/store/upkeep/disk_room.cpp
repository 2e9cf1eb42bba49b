#include "store/upkeep/disk_room.h"

#include <fcntl.h>
#include <unistd.h>

namespace trainyard {
namespace {

constexpr std::uint64_t kMebibyte = std::uint64_t{1} << 20U;

fs::path startReserve(const Workspace& workspace)
{
    return workspace.root() / "engine.reserve";
}

// Best effort, as not every file system can. It never takes the last of the room, which small files need.
void setAside(const Workspace& workspace, const fs::path& path, int flags, std::uint64_t bytes)
{
    const std::uint64_t room = freeBytes(workspace).value_or(UINT64_MAX);
    if (room <= 2 * kMebibyte)
        return;
    const FileDescriptor file(::open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, 0600));
    ::fallocate(file.get(), FALLOC_FL_KEEP_SIZE, 0,
                static_cast<off_t>(std::min(bytes, room - 2 * kMebibyte)));
}

} // namespace

void reserveRoom(const Workspace& workspace)
{
    setAside(workspace, startReserve(workspace), O_CREAT, 2 * kMebibyte);
    // As much as the first region of the log's index covers, so that the index need not grow either.
    setAside(workspace, workspace.database().native() + "-wal", 0, 16 * kMebibyte);
}

void makeRoomToStart(const Workspace& workspace)
{
    if (freeBytes(workspace).value_or(UINT64_MAX) < kMebibyte)
        removeTree(startReserve(workspace));
}

bool isDiskFull(const Workspace& workspace)
{
    return freeBytes(workspace).value_or(UINT64_MAX) < kMebibyte / 4;
}

std::optional<std::uint64_t> freeBytes(const Workspace& workspace)
{
    std::error_code unknown;
    const fs::space_info space = fs::space(workspace.root(), unknown);
    if (unknown || space.capacity == 0)
        return std::nullopt;
    return ::geteuid() == 0 ? space.free : space.available;
}

} // namespace trainyard
