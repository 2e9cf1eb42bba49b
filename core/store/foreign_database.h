#pragma once

#include "base/files.h"
#include "base/text.h"

#include <memory>

struct sqlite3;
struct sqlite3_stmt;

namespace trainyard {

// Another program's SQLite database. Unlike Database, this sets nothing in the file, which is the user's.
class ForeignDatabase {
public:
    enum class Mode : std::uint8_t {
        Shared,  // read-only, beside a writer
        Still,   // read-only, without locks or side files, for a file that nobody writes to
        OwnCopy, // SQLite may roll an unfinished transaction back
    };

    class Row {
    public:
        explicit Row(sqlite3_stmt* statement) : m_statement(statement) {}

        std::int64_t integer(int column) const;
        double number(int column) const;
        std::string text(int column) const { return std::string(bytes(column)); }
        // Valid until the next row.
        std::string_view bytes(int column) const;

    private:
        sqlite3_stmt* m_statement;
    };

    ForeignDatabase(const fs::path& file, Mode mode, int patienceMs = 200);

    void forEachRow(const std::string& sql, const Strings& values,
                    const std::function<void(const Row&)>& visit);

private:
    int check(int status) const;

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_connection;
};

// Differs after each commit.
std::string databaseStamp(const fs::path& file);
// Copies the database with its journal or log into `folder`, which it creates. Returns the copy.
fs::path copyDatabase(const fs::path& file, const fs::path& folder);

} // namespace trainyard
