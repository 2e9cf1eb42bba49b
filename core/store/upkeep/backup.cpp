#include "store/upkeep/backup.h"

#include "base/clock.h"
#include "base/text.h"
#include "store/migrations.h"
#include "store/upkeep/upkeep_lock.h"

#include <set>

#include <unistd.h>

namespace trainyard {
namespace {

constexpr int kBackupFormat = 1;
constexpr auto kMarkerFile = "backup.json";
constexpr auto kDatabaseFile = "trainyard.db";

// `path` starts at the workspace.
bool isLeftOut(const fs::path& path)
{
    static const Strings passing = {"buckets", "comparisons", "digests",     "engine.lock", "engine.log",
                                    "scratch", "token",       "upkeep.lock", kMarkerFile};
    return contains(passing, path.native()) || path.native().starts_with(kDatabaseFile) ||
           path.filename() == ".environment";
}

class Mirror {
public:
    Mirror(fs::path from, fs::path to) : m_from(std::move(from)), m_to(std::move(to)) {}

    void copy(const fs::path& inside = {})
    {
        fs::create_directories(m_to / inside);
        std::error_code gone;
        for (fs::directory_iterator entry(m_from / inside, gone); entry != fs::end(entry);
             entry.increment(gone)) {
            const fs::path path = inside / entry->path().filename();
            try {
                if (!isLeftOut(path))
                    copyEntry(path);
            } catch (const fs::filesystem_error& error) {
                // A running step may remove its files at any time.
                if (error.code() != std::errc::no_such_file_or_directory)
                    throw badInput(phrase("Cannot copy %1: %2.", m_from / path, error.code().message()));
            }
        }
        if (gone && gone != std::errc::no_such_file_or_directory)
            throw badInput(phrase("Cannot read %1: %2.", m_from / inside, gone.message()));
    }

    // Removes what the source no longer has.
    void prune(const fs::path& inside = {}) const
    {
        const std::set<fs::path> entries(fs::directory_iterator(m_to / inside), {});
        for (const auto& entry : entries) {
            const fs::path path = inside / entry.filename();
            if (isLeftOut(path))
                continue;
            if (!fs::exists(fs::symlink_status(m_from / path)))
                removeTree(entry);
            else if (fs::is_directory(fs::symlink_status(entry)))
                prune(path);
        }
    }

    Json totals() const { return {{"files", m_files}, {"bytes", m_bytes}}; }

private:
    void copyEntry(const fs::path& path)
    {
        const fs::path source = m_from / path;
        const fs::path target = m_to / path;
        const fs::file_status kind = fs::symlink_status(source);
        if (fs::symlink_status(target).type() != kind.type())
            removeTree(target);
        if (fs::is_directory(kind)) {
            copy(path);
        } else if (fs::is_symlink(kind)) {
            fs::remove(target);
            fs::copy_symlink(source, target);
        } else if (fs::is_regular_file(kind)) {
            const auto changed = fs::last_write_time(source);
            if (fs::exists(target) && fs::last_write_time(target) == changed &&
                fs::file_size(target) == fs::file_size(source))
                return;
            const TemporaryPath draft(m_to);
            fs::copy_file(source, draft.path());
            fs::last_write_time(draft.path(), changed);
            fs::rename(draft.path(), target);
            ++m_files;
            m_bytes += fs::file_size(target);
        }
    }

    fs::path m_from;
    fs::path m_to;
    std::uint64_t m_files = 0;
    std::uint64_t m_bytes = 0;
};

// Null if the folder is not a backup.
Json markerOf(const fs::path& folder)
{
    if (!fs::is_regular_file(folder / kMarkerFile))
        return nullptr;
    Json marker = parseJson(readFile(folder / kMarkerFile), (folder / kMarkerFile).native());
    if (member(marker, "format") != kBackupFormat)
        throw badInput(phrase("The backup in %1 was made by a newer Trainyard.", folder));
    return marker;
}

void claim(const Workspace& workspace, const fs::path& folder)
{
    if (*folder.lexically_relative(workspace.root()).begin() != "..")
        throw badInput("A backup cannot lie inside its workspace.");
    const Json marker = markerOf(folder);
    if (marker.is_null() && fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder)))
        throw badInput(phrase("%1 is neither an empty folder nor a backup.", folder));
    if (!marker.is_null() && member(marker, "workspace") != workspace.root().native())
        throw badInput(phrase("%1 is a backup of another workspace, %2.", folder,
                              plainText(member(marker, "workspace"))));
    Workspace::locate(folder).create();
    replaceFile(folder / kMarkerFile, jsonText({{"format", kBackupFormat}, {"workspace", workspace.root()}}));
}

// Their processes belong to the original, and an engine on the copy must leave those alone.
void endUnfinishedRuns(const fs::path& file)
{
    Database copy(file);
    const std::string reason = "was still going when the backup was made";
    copy.execute(
        "UPDATE steps SET state = iif(state = 'running', 'failed', 'skipped'), reason = ?, ended = ? "
        "WHERE state IN ('pending', 'queued', 'running')",
        reason, now());
    for (const auto* table : {"attempts", "runs"})
        copy.execute(phrase("UPDATE %1 SET state = 'failed', reason = ?, ended = ? WHERE ended = 0", table),
                     reason, now());
}

} // namespace

Json backUp(const Workspace& workspace, const fs::path& folder)
{
    if (!fs::exists(workspace.database()))
        throw badInput(phrase("There is no workspace in %1.", workspace.root()));
    const FileDescriptor lock = lockForUpkeep(workspace);
    claim(workspace, folder);
    // First, since a row is only written once its files are there.
    const TemporaryPath snapshot(folder);
    Database(workspace.database()).execute("VACUUM INTO ?", snapshot.path().native());
    endUnfinishedRuns(snapshot.path());
    Mirror mirror(workspace.root(), folder);
    mirror.copy();
    ::syncfs(openFile(folder, O_RDONLY | O_DIRECTORY).get());
    // Until now, an interruption has left the earlier backup usable.
    fs::rename(snapshot.path(), folder / kDatabaseFile);
    mirror.prune();
    return mirror.totals();
}

void copyBackup(const fs::path& folder, const fs::path& destination)
{
    if (markerOf(folder).is_null() || !fs::exists(folder / kDatabaseFile))
        throw badInput(phrase("%1 is not a finished backup.", folder));
    Workspace::locate(destination).create();
    fs::copy_file(folder / kDatabaseFile, destination / kDatabaseFile);
    try {
        Database database(destination / kDatabaseFile);
        if (auto check = database.query("PRAGMA quick_check"); check.next() && check.text(0) != "ok")
            throw badInput("Its database is damaged.");
        migrate(database);
    } catch (const Error& error) {
        throw badInput(phrase("The backup in %1 cannot be used. %2", folder, error.what()));
    }
    Mirror(folder, destination).copy();
}

} // namespace trainyard
