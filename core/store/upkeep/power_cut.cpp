#include "store/upkeep/power_cut.h"

#include "store/artifact_checks.h"
#include "store/durability.h"
#include "store/upkeep/needs.h"
#include "store/upkeep/stored_files.h"

#include <fstream>

#include <sys/stat.h>

namespace trainyard {
namespace {

// An artifact is noted just after it is stored, and file times are coarse.
constexpr double kSyncSlack = 5;

fs::path inUseFile(const Workspace& workspace)
{
    return workspace.root() / "engine.boot";
}

std::string bootId()
{
    std::string id;
    std::ifstream("/proc/sys/kernel/random/boot_id") >> id;
    return id;
}

void dropTruncated(const Workspace& workspace, Database& database, double since)
{
    const ArtifactChecks checks(workspace.digestMemo());
    const Promised registered = registeredArtifacts(database);
    for (const auto& artifact : artifactsIn(workspace)) {
        // A version's files were synced before it was made. What is left of them may be of use.
        if (wasStoredSince(artifact, since) && !registered.contains(artifact.filename()) &&
            !checks.passes(artifact, ArtifactChecks::Depth::Hash))
            removeTree(artifact);
    }
    for (const auto& output : outputsOfRunsSince(database, std::max(since, collectedBefore(database)))) {
        if (!fs::exists(artifactIn(workspace, output.digest)))
            failStepWithLostOutput(database, output,
                                   "the machine stopped before its outputs were on the disk");
    }
}

} // namespace

std::optional<double> unsyncedSince(const Workspace& workspace)
{
    struct stat status{};
    if (::stat(inUseFile(workspace).c_str(), &status) != 0 || readFile(inUseFile(workspace)) == bootId())
        return std::nullopt;
    return static_cast<double>(status.st_mtim.tv_sec) - kSyncSlack;
}

bool wasStoredSince(const fs::path& artifact, double time)
{
    struct stat status{};
    return ::lstat(artifact.c_str(), &status) == 0 && static_cast<double>(status.st_ctim.tv_sec) >= time;
}

void recoverAndMarkInUse(const Workspace& workspace, Database& database)
{
    const std::optional<double> since = unsyncedSince(workspace);
    if (since) {
        dropTruncated(workspace, database, *since);
    } else if (fs::exists(inUseFile(workspace))) {
        // The last engine was killed, and its notes are gone.
        noteUnsynced(workspace.artifacts());
        noteUnsynced(workspace.runs());
        return;
    }
    // Best effort, since `gc` needs an engine on a full disk.
    std::ofstream(inUseFile(workspace)) << bootId();
}

void noteSyncedUntil(const Workspace& workspace, fs::file_time_type time)
{
    std::error_code absent;
    fs::last_write_time(inUseFile(workspace), time, absent);
}

void markClosed(const Workspace& workspace)
{
    removeTree(inUseFile(workspace));
}

} // namespace trainyard
