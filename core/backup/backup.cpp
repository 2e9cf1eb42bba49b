#include "backup/backup.h"

#include "backup/backup_marker.h"
#include "backup/content_cache.h"
#include "backup/mirror.h"
#include "base/content/file_copy.h"
#include "protocol/secrets.h"
#include "store/durability.h"
#include "store/migrations.h"
#include "store/upkeep/stored_files.h"
#include "store/upkeep/upkeep_lock.h"
#include "store/workspace_database.h"

#include <unistd.h>

namespace trainyard {
namespace {

constexpr auto kSecretsFile = "secrets.json";

bool isDraft(const fs::path& path)
{
    return path.filename().native().starts_with(".trainyard-");
}

// Apart from the database, artifacts, runs and secrets.
std::vector<fs::path> otherEntriesOf(const Workspace& folder)
{
    static const Strings special = {"artifacts",  "buckets",     "comparisons", "digests",
                                    "signatures", "lost+found",  "runs",        "scratch",
                                    "token",      "upkeep.lock", kSecretsFile,  BackupMarker::kFile};
    std::vector<fs::path> names;
    for (const auto& entry : entriesIn(folder.root())) {
        const std::string name = entry.filename();
        if (!contains(special, name) && !isDraft(entry) && !name.starts_with("engine.") &&
            !name.starts_with(folder.database().filename().native()))
            names.emplace_back(name);
    }
    return names;
}

void syncFileSystemOf(const fs::path& folder)
{
    if (::syncfs(openFile(folder, O_RDONLY | O_DIRECTORY).get()) != 0)
        throw systemError("write", folder);
}

void requireOwnBackup(const Workspace& workspace, Database& database, const Workspace& backup,
                      const BackupMarker& marker)
{
    const auto foreign = [&](const std::string& which) {
        return badInput(phrase("%1 is a backup of another workspace, %2. It has not been changed. Restore "
                               "from it, or back up to a new folder.",
                               backup.root(), which));
    };
    const bool moved = marker.workspace != workspace.root().native();
    if (moved && fs::exists(Workspace::locate(marker.workspace).database()))
        throw foreign(marker.workspace);
    // The first backup was interrupted.
    if (!fs::exists(backup.database()) && !moved)
        return;
    requireDatabaseFile(backup);
    Database earlier(backup.database(), Database::Mode::Read);
    if (const std::string identity = identityOf(earlier);
        identity.empty() ? moved : identity != identityOf(database))
        throw foreign(moved ? marker.workspace : "an earlier one at this path");
    if (!continuesFrom(database, earlier))
        throw foreign("or of a later state of this one, with runs or versions that this one lacks");
}

BackupMarker claim(const Workspace& workspace, Database& database, const Workspace& backup)
{
    const fs::path& folder = backup.root();
    if (*folder.lexically_relative(workspace.root()).begin() != "..")
        throw badInput("A backup cannot lie inside its workspace.");
    const std::optional<BackupMarker> marker = BackupMarker::read(folder);
    const auto isTrace = [](const fs::path& entry) {
        return isDraft(entry) || entry.filename() == "lost+found";
    };
    if (marker)
        requireOwnBackup(workspace, database, backup, *marker);
    else if (fs::exists(folder) &&
             !(fs::is_directory(folder) && std::ranges::all_of(entriesIn(folder), isTrace)))
        throw badInput(phrase("%1 is neither an empty folder nor a backup.", folder));
    BackupMarker claimed = marker.value_or(BackupMarker{.workspace = workspace.root()});
    if (!marker) {
        fs::create_directories(folder);
        claimed.write(folder);
    }
    backup.create();
    return claimed;
}

class BackupUpdate {
public:
    BackupUpdate(const Workspace& workspace, const Workspace& backup, BackupMarker marker, Database& snapshot)
        : m_workspace(workspace),
          m_backup(backup),
          m_marker(std::move(marker)),
          m_needs(needsOf(snapshot, collectedBefore(snapshot))),
          m_promised(promisedArtifacts(snapshot)),
          m_mirror(workspace.root(), backup.root())
    {
    }

    void copy(bool withSecrets)
    {
        copyArtifacts();
        for (const auto& run : entriesIn(m_workspace.runs()))
            m_mirror.copy(inside(run), wasLive(run) ? Mirror::Update::Always : Mirror::Update::IfLonger);
        for (const auto& name : otherEntriesOf(m_workspace))
            m_mirror.copy(name);
        copySecrets(withSecrets);
        // Until they have been pruned, the runs that were live count as such.
        m_marker.liveRuns.insert(m_needs.liveRuns.begin(), m_needs.liveRuns.end());
        m_marker.workspace = m_workspace.root();
        m_marker.write(m_backup.root());
    }

    // Only what was given up on purpose goes. Whatever else the workspace lacks, it has lost.
    BackupReport prune()
    {
        for (const auto& artifact : artifactsIn(m_backup)) {
            if (const std::string digest = artifact.filename();
                !m_needs.digests.contains(digest) && !fs::exists(artifactIn(m_workspace, digest)))
                discard(artifact);
        }
        for (const auto& run : entriesIn(m_backup.runs())) {
            if (m_needs.expiredRuns.contains(run.filename()) ||
                (wasLive(run) && fs::exists(m_workspace.root() / inside(run))))
                m_mirror.prune(inside(run));
        }
        for (const auto& name : otherEntriesOf(m_backup)) {
            if (fs::exists(m_workspace.root() / name))
                m_mirror.prune(name);
        }
        if (m_dropsSecrets)
            removeTree(m_backup.root() / kSecretsFile);
        m_marker.liveRuns = m_needs.liveRuns;
        m_marker.write(m_backup.root());
        return {m_mirror.files, m_mirror.bytes, m_mirror.damage, m_marker.omittedSecrets};
    }

private:
    static fs::path inside(const fs::path& run) { return "runs" / run.filename(); }
    static fs::path placeOf(const std::string& digest)
    {
        return fs::path("artifacts") / digest.substr(0, 2) / digest;
    }

    // By a rename, so that an interruption leaves no half of it.
    void discard(const fs::path& artifact) const
    {
        fs::rename(artifact, TemporaryPath(m_backup.root()).path());
    }

    // Also one that has started since the snapshot.
    bool wasLive(const fs::path& run)
    {
        if (!m_needs.runs.contains(run.filename()))
            m_needs.liveRuns.insert(run.filename());
        return m_marker.liveRuns.contains(run.filename()) || m_needs.liveRuns.contains(run.filename());
    }

    void copySecrets(bool withValues)
    {
        if (!fs::exists(m_workspace.root() / kSecretsFile))
            return;
        try {
            const Strings names = Secrets(m_workspace.root()).names();
            m_marker.omittedSecrets = withValues ? Strings() : names;
        } catch (const Error& error) {
            m_mirror.damage.push_back({kSecretsFile, error.what()});
            return;
        }
        m_dropsSecrets = !withValues;
        if (withValues)
            m_mirror.copy(kSecretsFile);
    }

    void copyArtifacts()
    {
        Names changed;
        for (const auto& artifact : artifactsIn(m_workspace)) {
            if (const std::string digest = artifact.filename();
                m_marker.damaged.contains(digest) || !m_mirror.adoptIfSame(placeOf(digest)))
                changed.insert(digest);
        }
        for (const auto& digest : changed)
            copyArtifact(digest);
        for (const auto& promised : m_promised) {
            if (!fs::exists(artifactIn(m_workspace, promised.first)))
                report(promised.first, true);
        }
    }

    void copyArtifact(const std::string& digest)
    {
        const fs::path target = artifactIn(m_backup, digest);
        const TemporaryPath draft(m_backup.root());
        m_mirror.copyAs(placeOf(digest), draft.path());
        const bool good = m_content.matches(draft.path(), digest);
        if (!good) {
            report(digest, false);
            // What is left of it is better than nothing, but replaces nothing.
            if (fs::exists(target) || !fs::exists(draft.path()))
                return;
            m_marker.damaged.insert(digest);
            m_marker.write(m_backup.root());
        }
        fs::create_directories(target.parent_path());
        if (!fs::exists(target)) {
            fs::rename(draft.path(), target);
        } else {
            // The earlier copy may be good, so the new one must be on the disk before it goes.
            syncPaths({draft.path()});
            if (::renameat2(AT_FDCWD, draft.path().c_str(), AT_FDCWD, target.c_str(), RENAME_EXCHANGE) != 0) {
                discard(target);
                fs::rename(draft.path(), target);
            }
        }
        if (good) {
            m_marker.damaged.erase(digest);
            m_mirror.adopt(placeOf(digest));
        }
    }

    void report(const std::string& digest, bool missing)
    {
        const auto what = m_promised.find(digest);
        Damage damage = damagedArtifact(digest, what == m_promised.end() ? "" : what->second, missing);
        if (m_content.matches(artifactIn(m_backup, digest), digest))
            damage.problem += " The backup keeps its good copy.";
        m_mirror.damage.push_back(std::move(damage));
        // The inodes of a discarded copy will be used again.
        m_content = {};
    }

    const Workspace& m_workspace;
    const Workspace& m_backup;
    BackupMarker m_marker;
    StoredNeeds m_needs;
    Promised m_promised;
    Mirror m_mirror;
    ContentCache m_content;
    bool m_dropsSecrets = false;
};

} // namespace

BackupReport backUp(const Workspace& workspace, const fs::path& folder, bool withSecrets)
{
    workspace.requireNoEngineElsewhere();
    requireDatabaseFile(workspace);
    const FileDescriptor lock = lockForUpkeep(workspace);
    Database database(workspace.database(), Database::Mode::Read);
    requireSound(database);
    const Workspace backup = Workspace::locate(folder);
    const BackupMarker marker = claim(workspace, database, backup);
    const FileDescriptor backupLock = lockForUpkeep(backup);
    for (const auto& entry : entriesIn(folder)) {
        if (isDraft(entry))
            removeTree(entry);
    }

    // First, since a row is only written once its files are there.
    const TemporaryPath snapshotFile(folder);
    writeFile(snapshotFile.path(), "", 0600);
    database.copyTo(snapshotFile.path());
    std::optional<BackupUpdate> update;
    {
        Database snapshot(snapshotFile.path());
        update.emplace(workspace, backup, marker, snapshot);
        // Their processes belong to the original, and an engine on the copy must leave those alone.
        failUnfinished(snapshot, {}, "was still going when the backup was made");
    }
    update->copy(withSecrets);
    syncFileSystemOf(folder);
    // Until now, an interruption has left the earlier backup usable.
    fs::rename(snapshotFile.path(), backup.database());
    syncFileSystemOf(folder);
    return update->prune();
}

BackupReport copyBackup(const fs::path& folder, const fs::path& destination)
{
    const Workspace backup = Workspace::locate(folder);
    const std::optional<BackupMarker> marker = BackupMarker::read(folder);
    if (!marker || !fs::exists(backup.database()))
        throw badInput(phrase("%1 is not a finished backup.", folder));
    const Workspace restored = Workspace::locate(destination);
    restored.create();
    copyContent(backup.database(), restored.database(), 0600);
    try {
        requireDatabaseFile(restored);
        Database database(restored.database());
        requireSound(database);
        migrate(database);
    } catch (const Error& error) {
        throw badInput(phrase("The backup in %1 cannot be used. %2", folder,
                              replaced(error.what(), restored.root().native(), folder.native())));
    }
    Mirror mirror(folder, destination);
    for (const auto& artifact : artifactsIn(backup)) {
        const fs::path place = artifact.lexically_relative(backup.root());
        mirror.copy(place);
        mirror.adoptIfSame(place);
    }
    for (const auto& name : otherEntriesOf(backup))
        mirror.copy(name);
    mirror.copy("runs");
    mirror.copy(kSecretsFile);
    std::ranges::move(verify(restored).damage, std::back_inserter(mirror.damage));
    syncFileSystemOf(destination);
    return {mirror.files, mirror.bytes, mirror.damage, marker->omittedSecrets};
}

} // namespace trainyard
