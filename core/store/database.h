#pragma once

#include "base/files.h"
#include "base/json.h"

#include <memory>
#include <unordered_map>

struct sqlite3;
struct sqlite3_stmt;

namespace trainyard {

struct Blob {
    std::string_view bytes;
};

// A SQLite connection in WAL mode, for one thread. Values are always bound, never put into the SQL text.
class Database {
    using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

public:
    class Query {
    public:
        Query(Database& database, const std::string& sql);
        Query(Query&&) noexcept = default;
        Query& operator=(Query&&) = delete;
        ~Query();

        bool next();
        std::int64_t integer(int column) const;
        // NULL reads as NaN, which is also how SQLite stores a NaN.
        double number(int column) const;
        std::string text(int column) const { return std::string(bytes(column)); }
        // Valid until the next row.
        std::string_view bytes(int column) const;
        Json json(int column) const;

    private:
        friend Database;
        void bind(std::int64_t value);
        void bind(int value) { bind(std::int64_t{value}); }
        void bind(double value);
        void bind(const std::string& value);
        void bind(const Json& value);
        void bind(Blob value);

        Database* m_database;
        Statement* m_home; // the cache slot that the statement returns to
        Statement m_statement;
        int m_bound = 0;
    };

    enum class Mode : std::uint8_t { Write, Read };

    explicit Database(const fs::path& file, Mode mode = Mode::Write);
    const fs::path& file() const { return m_file; }

    template <typename... Values>
    Query query(const std::string& sql, const Values&... values)
    {
        Query prepared(*this, sql);
        (prepared.bind(values), ...);
        return prepared;
    }

    template <typename... Values>
    void execute(const std::string& sql, const Values&... values)
    {
        query(sql, values...).next();
    }

    // Returns the new row's id.
    template <typename... Values>
    std::int64_t insert(const std::string& sql, const Values&... values)
    {
        execute(sql, values...);
        return lastInsertedId();
    }

    void executeScript(const std::string& sql);
    // Commits all of `changes`, or nothing if it throws. Transactions may nest.
    void transaction(const std::function<void()>& changes);
    // Moves the write-ahead log into the database file.
    void checkpoint();
    // From now on, every query sees the database as the first one finds it.
    void holdSnapshot() { execute("BEGIN"); }
    void copyTo(const fs::path& file) { execute("VACUUM INTO ?", file.native()); }

private:
    std::int64_t lastInsertedId() const;
    [[noreturn]] void fail() const;

    fs::path m_file;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_connection;
    std::unordered_map<std::string, Statement> m_statements;
};

// The error's message also says how to recover.
Error damagedDatabase(const fs::path& file, const std::string& how);

} // namespace trainyard
