#include "store/durability.h"

#include "store/upkeep/power_cut.h"

#include <atomic>
#include <mutex>
#include <set>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace trainyard {
namespace {

// With more, one syncfs() is quicker than an fsync() for each. With fewer, it would mostly wait for what
// other programs have written.
constexpr std::size_t kMostSingleSyncs = 32;

struct Unsynced {
    std::mutex mutex; // of `paths`
    std::vector<fs::path> paths;
    std::recursive_mutex syncing;
    fs::path syncedLog; // whose name is on the disk
    std::atomic<std::uint64_t> required = 0;
    std::atomic<std::uint64_t> synced = 0;
};

Unsynced& unsynced()
{
    static Unsynced all;
    return all;
}

// Stops when there are too many.
void addWithContent(const fs::path& path, std::set<fs::path>& found)
{
    std::error_code gone;
    const fs::file_status kind = fs::symlink_status(path, gone);
    if (!fs::is_regular_file(kind) && !fs::is_directory(kind))
        return;
    found.insert(path);
    for (fs::directory_iterator entry(path, gone);
         !gone && entry != fs::end(entry) && found.size() <= kMostSingleSyncs; entry.increment(gone))
        addWithContent(entry->path(), found);
}

FileDescriptor openIfThere(const fs::path& path)
{
    return FileDescriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
}

void syncOne(const fs::path& path, int (*sync)(int))
{
    // Some file systems cannot sync a folder.
    if (const FileDescriptor file = openIfThere(path); file && sync(file.get()) != 0 && errno != EINVAL)
        throw systemError("write", path);
}

} // namespace

void syncPaths(const std::vector<fs::path>& paths)
{
    std::set<fs::path> found;
    std::set<fs::path> tops;
    for (const auto& path : paths) {
        tops.insert(path.parent_path().parent_path());
        if (found.size() <= kMostSingleSyncs) {
            addWithContent(path, found);
            // Its folder may be new too.
            found.insert({path.parent_path(), path.parent_path().parent_path()});
        }
    }
    if (found.size() > kMostSingleSyncs) {
        std::set<dev_t> devices;
        for (const auto& top : tops) {
            if (struct stat status{};
                ::stat(top.c_str(), &status) == 0 && devices.insert(status.st_dev).second)
                syncOne(top, ::syncfs);
        }
        return;
    }
    // All at once, so that one commit of the file system's journal covers them.
    for (const auto& path : found)
        ::sync_file_range(openIfThere(path).get(), 0, 0, SYNC_FILE_RANGE_WRITE);
    for (const auto& path : found)
        syncOne(path, ::fsync);
}

void noteUnsynced(const fs::path& path)
{
    const std::scoped_lock lock(unsynced().mutex);
    unsynced().paths.push_back(path);
}

void syncNotedFiles()
{
    Unsynced& all = unsynced();
    const std::scoped_lock turn(all.syncing);
    std::vector<fs::path> paths;
    {
        const std::scoped_lock lock(all.mutex);
        paths.swap(all.paths);
    }
    try {
        syncPaths(paths);
    } catch (const Error&) {
        std::ranges::for_each(paths, noteUnsynced);
        throw;
    }
}

void syncWorkspace(const Workspace& workspace)
{
    Unsynced& all = unsynced();
    const std::scoped_lock turn(all.syncing);
    const std::uint64_t covered = all.required;
    const auto begun = fs::file_time_type::clock::now();
    syncNotedFiles();
    // SQLite's locks are on the other two files, so closing this one does not drop them.
    const fs::path log = workspace.database().native() + "-wal";
    syncOne(log, ::fdatasync);
    if (all.syncedLog != log) {
        syncOne(workspace.root(), ::fsync);
        all.syncedLog = log;
    }
    noteSyncedUntil(workspace, begun);
    all.synced = covered;
}

void requireSyncBeforeAnswers()
{
    ++unsynced().required;
}

void syncIfRequired(const Workspace& workspace)
{
    Unsynced& all = unsynced();
    const std::uint64_t wanted = all.required;
    if (all.synced >= wanted)
        return;
    const std::scoped_lock turn(all.syncing);
    // Those that waited together share one sync.
    if (all.synced < wanted)
        syncWorkspace(workspace);
}

} // namespace trainyard
