#include "workers/sql/duck.h"
#include "workers/tables/sources.h"

#include <simdjson.h>
#include <sqlite3.h>

#include <memory>

namespace trainyard {
namespace {

using Connection = std::shared_ptr<sqlite3>;
using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

Connection openSnapshot(const JobInput& file, const WorkerJob& job)
{
    static int databases = 0;
    const std::string name = phrase("source-%1.db", ++databases);
    std::string location = phrase("file:%1?immutable=1", name);
    // A stored run may have the write-ahead log beside its database. SQLite writes there, so it gets a copy.
    if (const auto log = job.files.find("path-wal"); log != job.files.end()) {
        location = name;
        for (const auto& [from, to] : {std::pair(file.path, name), {log->second.path, name + "-wal"}}) {
            fs::copy_file(from, to);
            fs::permissions(to, fs::perms::owner_write, fs::perm_options::add);
        }
    } else {
        fs::create_symlink(file.path, name);
    }
    sqlite3* handle = nullptr;
    const int status =
        sqlite3_open_v2(location.c_str(), &handle, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, nullptr);
    Connection connection(handle, sqlite3_close);
    if (status != SQLITE_OK)
        throw badInput(phrase("SQLite: %1", sqlite3_errmsg(handle)));
    sqlite3_limit(handle, SQLITE_LIMIT_ATTACHED, 0);
    return connection;
}

Statement prepare(sqlite3* database, const std::string& sql)
{
    sqlite3_stmt* handle = nullptr;
    const char* rest = nullptr;
    if (sqlite3_prepare_v2(database, sql.c_str(), -1, &handle, &rest) != SQLITE_OK)
        throw badInput(phrase("SQLite: %1", sqlite3_errmsg(database)));
    Statement statement(handle, sqlite3_finalize);
    if (!handle || sqlite3_column_count(handle) == 0 || !trimmed(rest).empty())
        throw badInput("`query` must be one SELECT statement.");
    return statement;
}

std::string storedText(sqlite3_stmt* statement, int column)
{
    switch (sqlite3_column_type(statement, column)) {
    case SQLITE_NULL:
        return {};
    case SQLITE_BLOB:
        throw badInput(phrase("Column '%1' holds binary data. Leave it out with a `query`.",
                              sqlite3_column_name(statement, column)));
    case SQLITE_FLOAT:
        // SQLite's own text has only 15 digits.
        return plainText(encodeNumber(sqlite3_column_double(statement, column)));
    default:
        std::string text = reinterpret_cast<const char*>(sqlite3_column_text(statement, column));
        if (!simdjson::validate_utf8(text))
            throw badInput(
                phrase("Column '%1' holds text that is not UTF-8.", sqlite3_column_name(statement, column)));
        return text;
    }
}

std::string selectWholeTable(sqlite3* database, const std::string& chosen)
{
    const auto listing = prepare(database, "SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') "
                                           "AND substr(name, 1, 7) != 'sqlite_' ORDER BY name");
    Strings tables;
    while (sqlite3_step(listing.get()) == SQLITE_ROW)
        tables.push_back(storedText(listing.get(), 0));
    for (const auto& table : tables) {
        if (lowered(table) == lowered(chosen) || (chosen.empty() && tables.size() == 1))
            return "SELECT * FROM " + sqlName(table);
    }
    if (chosen.empty())
        throw badInput(
            phrase("The database has %1 tables (%2). Set `table` or `query`.", tables.size(), join(tables)));
    throw badInput(phrase("The database has no table '%1'.%2", chosen, suggestion(chosen, tables)));
}

void bindValues(sqlite3_stmt* statement, const Json& values)
{
    for (std::size_t i = 0; i < values.size(); ++i) {
        const Json& value = values[i];
        const int index = sqlite3_bind_parameter_index(statement, phrase("$%1", i + 1).c_str());
        if (value.is_boolean() || value.is_number_integer())
            sqlite3_bind_int64(statement, index,
                               value.is_boolean() ? value.get<bool>() : value.get<std::int64_t>());
        else if (value.is_number())
            sqlite3_bind_double(statement, index, value.get<double>());
        else
            sqlite3_bind_text(statement, index, plainText(value).c_str(), -1, SQLITE_TRANSIENT);
    }
}

void forEachResult(sqlite3_stmt* statement, const RowVisitor& visit)
{
    Strings texts(static_cast<std::size_t>(sqlite3_column_count(statement)));
    std::vector<Cell> cells(texts.size());
    int status = SQLITE_ROW;
    for (std::int64_t number = 1; (status = sqlite3_step(statement)) == SQLITE_ROW; ++number) {
        for (int column = 0; std::cmp_less(column, texts.size()); ++column) {
            const bool isText = sqlite3_column_type(statement, column) == SQLITE_TEXT;
            const auto place = static_cast<std::size_t>(column);
            texts[place] = storedText(statement, column);
            cells[place] = {texts[place], isText ? CellType::String : CellType::Number};
        }
        if (!visit(number, cells))
            return;
    }
    if (status != SQLITE_DONE)
        throw badInput(phrase("SQLite: %1", sqlite3_errmsg(sqlite3_db_handle(statement))));
}

} // namespace

CellSource openSqlite(const JobInput& file, const WorkerJob& job)
{
    const Connection database = openSnapshot(file, job);
    const Json& query = job.option("query");
    const std::string sql = query.is_null() ? selectWholeTable(database.get(), job.text("table"))
                                            : query.at("text").get<std::string>();
    const auto statement = prepare(database.get(), sql);
    Strings header(static_cast<std::size_t>(sqlite3_column_count(statement.get())));
    for (int column = 0; auto& name : header)
        name = sqlite3_column_name(statement.get(), column++);
    return {.names = uniqueColumnNames(header),
            .forEachRow = [database, sql, values = member(query, "values")](const RowVisitor& visit) {
                const auto again = prepare(database.get(), sql);
                bindValues(again.get(), values);
                forEachResult(again.get(), visit);
            }};
}

} // namespace trainyard
