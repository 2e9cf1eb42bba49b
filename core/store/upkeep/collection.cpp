#include "store/upkeep/collection.h"

#include "base/clock.h"
#include "base/text.h"
#include "content/digest.h"
#include "store/database.h"
#include "store/upkeep/artifact_use.h"
#include "store/upkeep/upkeep_lock.h"

#include <set>

namespace trainyard {
namespace {

using Names = std::set<std::string>;

// Every other table keeps what it names, so that a new one is safe without being known here.
const Strings kTablesOfThePast = {
    "alerts",       "artifacts", "attempts", "audit",      "blocks",       "cache",         "chunks",
    "file_cursors", "firings",   "gpu_use",  "host_slots", "logged_files", "logged_params", "model_history",
    "resumes",      "runs",      "series",   "steps",      "studies",      "submissions",   "trials"};

void addDigests(std::string_view text, Names& digests)
{
    constexpr std::string_view kDigits = "0123456789abcdef";
    for (auto start = text.find_first_of(kDigits); start != std::string_view::npos;) {
        const auto end = text.find_first_not_of(kDigits, start);
        if (const auto word = text.substr(start, end - start); isDigest(word))
            digests.emplace(word);
        start = text.find_first_of(kDigits, end);
    }
}

template <typename... Values>
Strings textsOf(Database& database, const std::string& sql, const Values&... values)
{
    Strings texts;
    for (auto row = database.query(sql, values...); row.next();)
        texts.push_back(row.text(0));
    return texts;
}

struct Needs {
    Names runs;
    Names digests;
};

Needs needsOf(Database& database, double cutoff)
{
    Needs needs;
    // A retry resumes from the checkpoints of the runs before it.
    for (auto& run : textsOf(database, R"(
            WITH RECURSIVE live (id) AS (
                SELECT id FROM runs WHERE ended = 0 UNION SELECT retry_of FROM runs JOIN live USING (id))
            SELECT id FROM live
            UNION SELECT id FROM runs WHERE ended >= ? AND NOT deleted
            UNION SELECT run FROM steps WHERE id IN (SELECT step FROM model_versions UNION SELECT step FROM evaluations))",
                             cutoff))
        needs.runs.insert(std::move(run));
    const auto keep = [&](Database::Query rows) {
        while (rows.next())
            addDigests(rows.bytes(0), needs.digests);
    };
    for (const auto& run : needs.runs) {
        keep(database.query("SELECT outputs || key_parts FROM steps WHERE run = ?", run));
        keep(database.query("SELECT json FROM submissions WHERE run = ?", run));
    }
    // What a script has logged cannot be made again.
    keep(database.query("SELECT digest FROM logged_files"));
    for (const auto& table : textsOf(database, "SELECT name FROM sqlite_schema WHERE type = 'table'")) {
        if (contains(kTablesOfThePast, table))
            continue;
        for (const auto& column : textsOf(database, "SELECT name FROM pragma_table_info(?)", table))
            keep(database.query(phrase(R"(SELECT "%1" FROM "%2")", column, table)));
    }
    return needs;
}

std::vector<fs::path> entriesOf(const fs::path& folder)
{
    std::error_code absent;
    return {fs::directory_iterator(folder, absent), fs::directory_iterator()};
}

std::uint64_t bytesOf(const fs::path& path)
{
    std::error_code gone;
    if (!fs::is_directory(fs::symlink_status(path, gone)))
        return fs::is_symlink(path, gone) ? 0 : sizeOrZero(path);
    std::uint64_t bytes = 0;
    for (const auto& entry : entriesOf(path))
        bytes += bytesOf(entry);
    return bytes;
}

struct Tally {
    std::uint64_t count = 0;
    std::uint64_t bytes = 0;

    void add(std::uint64_t size)
    {
        ++count;
        bytes += size;
    }
    Json toJson() const { return {{"count", count}, {"bytes", bytes}}; }
};

} // namespace

Json collectGarbage(const Workspace& workspace, double age, Collection mode)
{
    // Time enough for a client to upload a run's files, and then start it.
    constexpr double kLongestUpload = 3600;
    const FileDescriptor lock = lockForUpkeep(workspace);
    const double begun = now();
    double busySince = begun - std::min(age, kLongestUpload);
    // Before the database is read, so that a run that starts meanwhile is not in the list.
    const auto runFolders = entriesOf(workspace.runs());
    Needs needs;
    {
        Database database(workspace.database());
        database.execute("BEGIN");
        needs = needsOf(database, begun - age);
        for (auto live = database.query("SELECT started FROM runs WHERE ended = 0"); live.next();)
            busySince = std::min(busySince, live.number(0));
    }

    Tally artifacts;
    Tally checkpoints;
    Tally kept;
    // By a rename, so that nothing is ever half there.
    const auto discard = [&](const fs::path& path, const TemporaryPath& bin) {
        std::error_code gone;
        if (mode == Collection::Free)
            fs::rename(path, bin.path(), gone);
    };
    for (const auto& shelf : entriesOf(workspace.artifacts())) {
        for (const auto& artifact : entriesOf(shelf)) {
            const std::uint64_t bytes = bytesOf(artifact);
            const TemporaryPath bin(workspace.scratch());
            Tally* tally = &kept;
            if (const std::string digest = artifact.filename(); !needs.digests.contains(digest)) {
                unlessUsedSince(digest, busySince, [&] {
                    discard(artifact, bin);
                    tally = &artifacts;
                });
            }
            tally->add(bytes);
        }
    }
    for (const auto& run : runFolders) {
        // A loop's and a group's steps lie deeper.
        for (auto folders = needs.runs.contains(run.filename()) ? std::vector<fs::path>() : entriesOf(run);
             !folders.empty();) {
            const fs::path folder = std::move(folders.back());
            folders.pop_back();
            if (folder.extension() == ".checkpoints") {
                checkpoints.add(bytesOf(folder));
                discard(folder, TemporaryPath(workspace.scratch()));
            } else if (!folder.has_extension()) {
                std::ranges::move(entriesOf(folder), std::back_inserter(folders));
            }
        }
    }
    return {{"freed", mode == Collection::Free},
            {"bytes", artifacts.bytes + checkpoints.bytes},
            {"artifacts", artifacts.toJson()},
            {"checkpoints", checkpoints.toJson()},
            {"kept", kept.toJson()}};
}

} // namespace trainyard
