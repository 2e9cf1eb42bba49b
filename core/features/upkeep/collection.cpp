#include "features/upkeep/collection.h"

#include "base/clock.h"
#include "qt/background.h"
#include "scheduler/step_folders.h"
#include "store/artifact_checks.h"
#include "store/durability.h"
#include "store/upkeep/artifact_use.h"
#include "store/upkeep/disk_room.h"
#include "store/upkeep/needs.h"
#include "store/upkeep/stored_files.h"
#include "store/upkeep/upkeep_lock.h"
#include "store/workspace_database.h"

#include <unordered_set>

#include <sys/stat.h>

namespace trainyard {
namespace {

class Collector {
public:
    Collector(const Workspace& workspace, Collection mode) : m_workspace(workspace), m_mode(mode) {}

    void sweepArtifacts(const Names& needed, double busySince)
    {
        std::vector<fs::path> candidates;
        for (auto& artifact : artifactsIn(m_workspace)) {
            bool unused = false;
            if (!needed.contains(artifact.filename()))
                unlessUsedSince(artifact.filename(), busySince, [&] { unused = true; });
            unused ? candidates.push_back(std::move(artifact)) : m_kept.add(uncountedBytesOf(artifact));
        }
        // A file that a kept folder shares frees nothing, and the folder's next version will share it too.
        std::erase_if(candidates, [&](const fs::path& artifact) {
            struct stat status{};
            return ::lstat(artifact.c_str(), &status) == 0 && m_counted.contains(status.st_ino);
        });
        for (const auto& artifact : candidates) {
            const std::uint64_t bytes = uncountedBytesOf(artifact);
            const TemporaryPath bin(m_workspace.scratch());
            api::FileTally* tally = &m_kept;
            unlessUsedSince(artifact.filename(), busySince, [&] {
                discard(artifact, bin);
                tally = &m_artifacts;
            });
            tally->add(bytes);
            if (m_mode == Collection::Free && tally != &m_kept)
                ArtifactChecks(m_workspace.digestMemo()).forget(artifact);
        }
    }

    // A loop's and a group's steps lie deeper.
    void sweepRun(const fs::path& folder)
    {
        for (const auto& entry : entriesIn(folder)) {
            if (entry.extension() == ".checkpoints")
                take(entry, m_checkpoints);
            else if (isAttemptFolder(entry))
                sweepAttempt(entry);
            else if (!entry.has_extension())
                sweepRun(entry);
        }
    }

    void sweepCheckpoints(const fs::path& folder)
    {
        if (fs::exists(folder))
            take(folder, m_checkpoints);
    }

    api::GarbageReport report() const
    {
        return {.freed = m_mode == Collection::Free,
                .bytes = m_artifacts.bytes + m_checkpoints.bytes + m_files.bytes + m_logs.bytes,
                .artifacts = m_artifacts,
                .checkpoints = m_checkpoints,
                .files = m_files,
                .logs = m_logs,
                .kept = m_kept};
    }

private:
    void sweepAttempt(const fs::path& folder)
    {
        static const Strings files = {"files", "inputs", "model", "outputs", "overlay", "scratch"};
        static const Strings logs = {".log", ".marks", ".tensorboard"};
        for (const auto& entry : entriesIn(folder)) {
            if (contains(files, entry.filename().native()))
                take(entry, m_files);
            else if (contains(logs, entry.extension().native()))
                take(entry, m_logs);
        }
    }

    void take(const fs::path& path, api::FileTally& tally)
    {
        tally.add(uncountedBytesOf(path));
        discard(path, TemporaryPath(m_workspace.scratch()));
    }

    // By a rename, so that nothing is ever half there.
    void discard(const fs::path& path, const TemporaryPath& bin) const
    {
        if (m_mode == Collection::Preview || ::rename(path.c_str(), bin.path().c_str()) == 0)
            return;
        // A step may have made it read-only, and a full disk may have no room for the new name.
        removeTree(path);
    }

    // A file with several names counts once, and without its holes.
    std::uint64_t uncountedBytesOf(const fs::path& path)
    {
        constexpr off_t kLeastHoles = off_t{1024} * 1024;
        struct stat status{};
        if (::lstat(path.c_str(), &status) != 0)
            return 0;
        if (S_ISREG(status.st_mode) && (status.st_nlink == 1 ? !m_counted.contains(status.st_ino)
                                                             : m_counted.insert(status.st_ino).second)) {
            const off_t allocated = status.st_blocks * 512;
            return static_cast<std::uint64_t>(allocated + kLeastHoles < status.st_size ? allocated
                                                                                       : status.st_size);
        }
        std::uint64_t bytes = 0;
        for (const auto& entry : S_ISDIR(status.st_mode) ? entriesIn(path) : std::vector<fs::path>())
            bytes += uncountedBytesOf(entry);
        return bytes;
    }

    const Workspace& m_workspace;
    Collection m_mode;
    std::unordered_set<ino_t> m_counted;
    api::FileTally m_artifacts;
    api::FileTally m_checkpoints;
    api::FileTally m_files;
    api::FileTally m_logs;
    api::FileTally m_kept;
};

// Returns whether it could: the disk may be too full.
bool tryNotingCollection(Storage& storage, double cutoff)
{
    try {
        // A second writer would fail any transaction of the engine's that has read before it writes.
        callOnMainThread([&] { noteCollection(storage.database, cutoff); });
        syncWorkspace(storage.workspace);
        return true;
    } catch (const Error&) {
        return false;
    }
}

} // namespace

api::GarbageReport collectGarbage(Storage& storage, double age, Collection mode)
{
    constexpr double kRecentUse = 3600;
    const Workspace& workspace = storage.workspace;
    const FileDescriptor lock = lockForUpkeep(workspace);
    const double begun = now();
    const double cutoff = begun - age;
    Database database(workspace.database(), Database::Mode::Read);
    // A damaged database may have lost the rows that keep a file.
    requireSound(database);
    StoredNeeds needs;
    database.transaction([&] { needs = needsOf(database, cutoff); });
    const bool noted = mode == Collection::Preview || tryNotingCollection(storage, cutoff);

    Collector collector(workspace, mode);
    collector.sweepArtifacts(needs.digests,
                             std::min(begun - std::min(age, kRecentUse), needs.firstLiveStart));
    for (const auto& run : needs.expiredRuns)
        collector.sweepRun(workspace.runs() / run);
    for (const auto& [run, step] : needs.expiredHistories) {
        if (!needs.expiredRuns.contains(run))
            collector.sweepCheckpoints(checkpointsOf(workspace, run, step));
    }
    if (!noted)
        tryNotingCollection(storage, cutoff);
    if (mode == Collection::Free) {
        // Each has a copy of its folder's table.
        std::error_code absent;
        for (const auto& memo : fs::directory_iterator(workspace.folderMemos(), absent)) {
            if (struct stat status{};
                ::stat(memo.path().c_str(), &status) == 0 && static_cast<double>(status.st_mtime) <= cutoff)
                removeTree(memo.path());
        }
        reserveRoom(workspace);
    }
    return collector.report();
}

} // namespace trainyard
