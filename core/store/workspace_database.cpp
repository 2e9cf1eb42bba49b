#include "store/workspace_database.h"

#include "base/clock.h"
#include "store/migrations.h"
#include "store/upkeep/stored_files.h"

#include <fcntl.h>
#include <unistd.h>

namespace trainyard {
namespace {

// It gets its name when it is complete, so an empty database is always a damaged one.
void createDatabase(const Workspace& workspace)
{
    const TemporaryPath draft(workspace.root());
    const FileDescriptor file = openFile(draft.path(), O_RDWR | O_CREAT | O_EXCL, 0600);
    {
        Database database(draft.path());
        database.executeScript("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY");
        database.transaction([&] {
            for (const auto& script : schemaMigrations())
                database.executeScript(script);
            database.executeScript(phrase("PRAGMA user_version = %1", schemaMigrations().size()));
            database.execute("INSERT INTO settings VALUES ('collected_before', 0)");
            addIdentity(database);
        });
        database.executeScript("PRAGMA journal_mode = WAL");
    }
    if (::fdatasync(file.get()) != 0)
        throw systemError("write", workspace.database());
    fs::rename(draft.path(), workspace.database());
}

bool isNewWorkspace(const Workspace& workspace)
{
    return !fs::exists(workspace.database()) && sizeOrZero(workspace.database().native() + "-wal") == 0 &&
           artifactsIn(workspace).empty() &&
           std::ranges::none_of(entriesIn(workspace.runs()), [](const fs::path& run) {
               return std::ranges::any_of(entriesIn(run), [](const fs::path& step) {
                   return isAttemptFolder(step) && fs::exists(step / "0.log");
               });
           });
}

} // namespace

fs::path prepareDatabase(const Workspace& workspace)
{
    // A larger one would hold up every start. `gc`, `backup` and `verify` read it all the same.
    constexpr std::uint64_t kMostCheckedAtStart = std::uint64_t{16} << 20U;
    if (isNewWorkspace(workspace)) {
        createDatabase(workspace);
        return workspace.database();
    }
    requireDatabaseFile(workspace);
    if (sizeOrZero(workspace.database()) <= kMostCheckedAtStart) {
        Database database(workspace.database(), Database::Mode::Read);
        requireSound(database);
    }
    return workspace.database();
}

void addIdentity(Database& database)
{
    if (!identityOf(database).empty())
        return;
    database.execute("INSERT OR IGNORE INTO settings VALUES ('collected_before', ?), ('identity', ?)", now(),
                     randomHex(32));
}

std::string identityOf(Database& database)
{
    auto row = database.query("SELECT value FROM settings WHERE name = 'identity'");
    return row.next() ? row.text(0) : "";
}

void requireDatabaseFile(const Workspace& workspace)
{
    const fs::path file = workspace.database();
    if (isNewWorkspace(workspace))
        throw badInput(phrase("There is no workspace in %1.", workspace.root()));
    if (!fs::exists(file))
        throw damagedDatabase(file, "it is missing, though the workspace has been in use");
    if (sizeOrZero(file) == 0)
        throw damagedDatabase(file, "it is empty");
    Database database(file, Database::Mode::Read);
    if (auto version = database.query("PRAGMA user_version"); version.next() && version.integer(0) == 0)
        throw damagedDatabase(file, "it holds no workspace");
}

Strings faultsOf(Database& database)
{
    Strings faults;
    for (auto row = database.query("PRAGMA integrity_check(5)"); row.next();) {
        if (row.text(0) != "ok")
            faults.push_back(replaced(row.text(0), "\n", " "));
    }
    if (auto row = database.query("PRAGMA foreign_key_check"); faults.empty() && row.next())
        faults.push_back(phrase("a row of %1 names one that %2 lacks", row.text(0), row.text(2)));
    return faults;
}

void requireSound(Database& database)
{
    if (auto row = database.query("PRAGMA quick_check(1)"); row.next() && row.text(0) != "ok")
        throw damagedDatabase(database.file(), replaced(row.text(0), "\n", " "));
}

int storedPort(Database& database)
{
    auto row = database.query("SELECT value FROM settings WHERE name = 'port'");
    return row.next() ? static_cast<int>(row.integer(0)) : 0;
}

void storePort(Database& database, int port)
{
    database.execute("INSERT OR REPLACE INTO settings VALUES ('port', ?)", port);
}

bool continuesFrom(Database& workspace, Database& backup)
{
    // Rows of these tables are never deleted, so a workspace has all those of its backups.
    for (const auto* rows : {"SELECT id AS mark FROM runs",
                             "SELECT printf('%d %s %s', id, model, digest) AS mark FROM model_history"}) {
        if (auto last = backup.query(phrase("%1 ORDER BY rowid DESC LIMIT 1", rows));
            last.next() &&
            !workspace.query(phrase("SELECT 1 FROM (%1) WHERE mark = ?", rows), last.text(0)).next())
            return false;
    }
    return true;
}

} // namespace trainyard
