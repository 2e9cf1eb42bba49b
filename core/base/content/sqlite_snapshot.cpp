#include "base/content/sqlite_snapshot.h"

#include "base/text.h"

#include <sqlite3.h>

namespace trainyard {

std::shared_ptr<TemporaryPath> snapshotIfLiveDatabase(const fs::path& file)
{
    constexpr int kPatienceMs = 5000;
    if (!fs::is_regular_file(file) || readRange(file, 0, 15) != "SQLite format 3")
        return nullptr;
    const std::string real = fs::canonical(file);
    if (sizeOrZero(real + "-wal") == 0 && sizeOrZero(real + "-journal") == 0)
        return nullptr;

    const auto open = [](const std::string& path, int flags) {
        sqlite3* handle = nullptr;
        sqlite3_open_v2(path.c_str(), &handle, flags, nullptr);
        return std::unique_ptr<sqlite3, int (*)(sqlite3*)>(handle, sqlite3_close);
    };
    auto copy = std::make_shared<TemporaryPath>(fs::temp_directory_path());
    writeFile(copy->path(), "", 0600);
    const auto from = open(real, SQLITE_OPEN_READONLY);
    const auto to = open(copy->path(), SQLITE_OPEN_READWRITE);
    sqlite3_busy_timeout(from.get(), kPatienceMs);
    sqlite3_backup* backup = sqlite3_backup_init(to.get(), "main", from.get(), "main");
    const int status = backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(to.get());
    sqlite3_backup_finish(backup);
    if (status == SQLITE_BUSY)
        throw badInput(phrase(
            "Another program is writing to %1 and has locked it. Try again once it has committed.", file));
    if (status != SQLITE_DONE)
        throw badInput(
            phrase("%1 cannot be copied: %2. If a program ended while it wrote there, open the database once "
                   "with SQLite, which undoes that.",
                   file, sqlite3_errstr(status)));
    return copy;
}

} // namespace trainyard
