#include "store/database.h"

#include "base/text.h"

#include <sqlite3.h>

#include <cmath>

namespace trainyard {

Database::Query::Query(Database& database, const std::string& sql)
    : m_database(&database),
      m_home(&database.m_statements.try_emplace(sql, nullptr, sqlite3_finalize).first->second),
      m_statement(std::move(*m_home))
{
    if (m_statement)
        return;
    sqlite3_stmt* prepared = nullptr;
    if (sqlite3_prepare_v3(database.m_connection.get(), sql.c_str(), -1, SQLITE_PREPARE_PERSISTENT, &prepared,
                           nullptr) != SQLITE_OK)
        database.fail();
    m_statement.reset(prepared);
}

Database::Query::~Query()
{
    if (!m_statement)
        return;
    sqlite3_reset(m_statement.get());
    *m_home = std::move(m_statement);
}

bool Database::Query::next()
{
    const int status = sqlite3_step(m_statement.get());
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        m_database->fail();
    return status == SQLITE_ROW;
}

std::int64_t Database::Query::integer(int column) const
{
    return sqlite3_column_int64(m_statement.get(), column);
}

double Database::Query::number(int column) const
{
    return sqlite3_column_type(m_statement.get(), column) == SQLITE_NULL
               ? NAN
               : sqlite3_column_double(m_statement.get(), column);
}

std::string_view Database::Query::bytes(int column) const
{
    const auto* start = static_cast<const char*>(sqlite3_column_blob(m_statement.get(), column));
    return {start, static_cast<std::size_t>(sqlite3_column_bytes(m_statement.get(), column))};
}

Json Database::Query::json(int column) const
{
    const std::string stored = text(column);
    return stored.empty() ? Json() : Json::parse(stored);
}

void Database::Query::bind(std::int64_t value)
{
    sqlite3_bind_int64(m_statement.get(), ++m_bound, value);
}

void Database::Query::bind(double value)
{
    sqlite3_bind_double(m_statement.get(), ++m_bound, value);
}

void Database::Query::bind(const std::string& value)
{
    if (sqlite3_bind_text64(m_statement.get(), ++m_bound, value.data(), value.size(), SQLITE_TRANSIENT,
                            SQLITE_UTF8) != SQLITE_OK)
        m_database->fail();
}

void Database::Query::bind(const Json& value)
{
    bind(value.is_null() ? std::string() : jsonText(value));
}

void Database::Query::bind(Blob value)
{
    if (sqlite3_bind_blob64(m_statement.get(), ++m_bound, value.bytes.data(), value.bytes.size(),
                            SQLITE_TRANSIENT) != SQLITE_OK)
        m_database->fail();
}

Database::Database(const fs::path& file, Mode mode) : m_file(file), m_connection(nullptr, sqlite3_close_v2)
{
    sqlite3* connection = nullptr;
    const int status = sqlite3_open_v2(
        file.c_str(), &connection,
        mode == Mode::Read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, nullptr);
    m_connection.reset(connection);
    if (status != SQLITE_OK)
        fail();
    sqlite3_busy_timeout(connection, 5000);
    // In WAL mode, NORMAL survives a killed process whole; durability.h syncs the commits, several at a time.
    executeScript("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON");
}

void Database::executeScript(const std::string& sql)
{
    if (sqlite3_exec(m_connection.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK)
        fail();
}

void Database::transaction(const std::function<void()>& changes)
{
    execute("SAVEPOINT changes");
    try {
        changes();
        execute("RELEASE changes");
    } catch (...) {
        sqlite3_exec(m_connection.get(), "ROLLBACK TO changes; RELEASE changes", nullptr, nullptr, nullptr);
        throw;
    }
}

void Database::checkpoint()
{
    sqlite3_wal_checkpoint_v2(m_connection.get(), nullptr, SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr);
}

std::int64_t Database::lastInsertedId() const
{
    return sqlite3_last_insert_rowid(m_connection.get());
}

void Database::fail() const
{
    if (const int code = sqlite3_errcode(m_connection.get()); code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
        throw damagedDatabase(m_file, sqlite3_errmsg(m_connection.get()));
    throw Error(ErrorCode::Internal,
                phrase("The workspace's database: %1.", sqlite3_errmsg(m_connection.get())));
}

Error damagedDatabase(const fs::path& file, const std::string& how)
{
    return {ErrorCode::Internal,
            phrase("The database %1 is damaged: %2. The stored files are untouched. Restore a backup with "
                   "`trainyard restore FOLDER --replace`, or move the workspace aside to start anew.",
                   file, how)};
}

} // namespace trainyard
