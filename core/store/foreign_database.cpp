#include "store/foreign_database.h"

#include <sqlite3.h>

namespace trainyard {

std::int64_t ForeignDatabase::Row::integer(int column) const
{
    return sqlite3_column_int64(m_statement, column);
}

double ForeignDatabase::Row::number(int column) const
{
    return sqlite3_column_double(m_statement, column);
}

std::string_view ForeignDatabase::Row::bytes(int column) const
{
    const auto* start = static_cast<const char*>(sqlite3_column_blob(m_statement, column));
    return {start, static_cast<std::size_t>(sqlite3_column_bytes(m_statement, column))};
}

ForeignDatabase::ForeignDatabase(const fs::path& file, Mode mode, int patienceMs)
    : m_connection(nullptr, sqlite3_close_v2)
{
    const std::string escaped =
        replaced(replaced(replaced(fs::absolute(file), "%", "%25"), "?", "%3f"), "#", "%23");
    const std::string uri = phrase("file://%1?immutable=%2", escaped, mode == Mode::Still ? 1 : 0);
    const int access = mode == Mode::OwnCopy ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY;
    sqlite3* connection = nullptr;
    const int status =
        sqlite3_open_v2(uri.c_str(), &connection, access | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
    m_connection.reset(connection);
    check(status);
    sqlite3_busy_timeout(connection, patienceMs);
}

void ForeignDatabase::forEachRow(const std::string& sql, const Strings& values,
                                 const std::function<void(const Row&)>& visit)
{
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(m_connection.get(), sql.c_str(), -1, &statement, nullptr));
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(statement, sqlite3_finalize);
    for (int bound = 0; const auto& value : values)
        check(sqlite3_bind_text(statement, ++bound, value.c_str(), -1, nullptr));
    while (check(sqlite3_step(statement)) == SQLITE_ROW)
        visit(Row(statement));
}

int ForeignDatabase::check(int status) const
{
    if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE)
        throw badInput(sqlite3_errmsg(m_connection.get()));
    return status;
}

std::string databaseStamp(const fs::path& file)
{
    std::string stamp;
    for (const char* suffix : {"", "-wal"}) {
        std::error_code absent;
        const fs::path part = file.native() + suffix;
        stamp +=
            phrase("%1 %2 ", sizeOrZero(part), fs::last_write_time(part, absent).time_since_epoch().count());
    }
    // The header counts the commits, which the time is too coarse for.
    return stamp + readRange(file, 0, 100);
}

fs::path copyDatabase(const fs::path& file, const fs::path& folder)
{
    fs::create_directory(folder);
    fs::permissions(folder, fs::perms::owner_all);
    fs::copy_file(file, folder / "store");
    fs::permissions(folder / "store", fs::perms::owner_write, fs::perm_options::add);
    for (const std::string suffix : {"-journal", "-wal"}) {
        std::error_code absent;
        fs::copy_file(file.native() + suffix, folder / ("store" + suffix), absent);
        if (absent && absent != std::errc::no_such_file_or_directory)
            throw badInput(phrase("Cannot copy %1%2: %3.", file, suffix, absent.message()));
        fs::permissions(folder / ("store" + suffix), fs::perms::owner_write, fs::perm_options::add, absent);
    }
    return folder / "store";
}

} // namespace trainyard
