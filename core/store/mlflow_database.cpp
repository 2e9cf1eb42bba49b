#include "store/mlflow_database.h"

#include "base/text.h"

#include <sqlite3.h>

#include <cfloat>
#include <cmath>

namespace trainyard {
namespace {

// Unlike Database, this sets nothing in the file, which is the user's.
class ForeignDatabase {
public:
    class Row {
    public:
        explicit Row(sqlite3_stmt* statement) : m_statement(statement) {}

        std::int64_t integer(int column) const { return sqlite3_column_int64(m_statement, column); }
        double number(int column) const { return sqlite3_column_double(m_statement, column); }
        std::string text(int column) const
        {
            const auto* start = reinterpret_cast<const char*>(sqlite3_column_text(m_statement, column));
            return start ? start : "";
        }

    private:
        sqlite3_stmt* m_statement;
    };

    ForeignDatabase(const fs::path& file, int mode)
    {
        sqlite3* connection = nullptr;
        const int status = sqlite3_open_v2(file.c_str(), &connection, mode, nullptr);
        m_connection.reset(connection);
        check(status);
        sqlite3_busy_timeout(connection, 200);
    }

    void forEachRow(const char* sql, const Strings& values, const std::function<void(const Row&)>& visit)
    {
        sqlite3_stmt* statement = nullptr;
        check(sqlite3_prepare_v2(m_connection.get(), sql, -1, &statement, nullptr));
        const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(statement, sqlite3_finalize);
        for (int bound = 0; const auto& value : values)
            check(sqlite3_bind_text(statement, ++bound, value.c_str(), -1, nullptr));
        while (check(sqlite3_step(statement)) == SQLITE_ROW)
            visit(Row(statement));
    }

private:
    int check(int status) const
    {
        if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE)
            throw badInput(sqlite3_errmsg(m_connection.get()));
        return status;
    }

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_connection{nullptr, sqlite3_close_v2};
};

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

// Asking SQLite would take a lock, on which another program's writer could fail.
bool looksLikeMlflow(const fs::path& file)
{
    const auto names = [](const fs::path& part) {
        return readRange(part, 0, std::size_t{1} << 20U).find("run_uuid") != std::string::npos;
    };
    return readRange(file, 0, 15) == "SQLite format 3" && (names(file) || names(file.native() + "-wal"));
}

// MLflow stores an infinity as the largest number.
double loggedValue(double stored, bool isNan)
{
    return isNan ? NAN : std::abs(stored) >= DBL_MAX ? std::copysign(INFINITY, stored) : stored;
}

} // namespace

std::vector<LoggedRun> MlflowDatabase::read(bool scriptEnded)
{
    std::string stamp = databaseStamp(m_file);
    if (stamp == m_stamp && !m_more)
        return {};
    m_more = false;
    std::vector<LoggedRun> runs;
    try {
        if (looksLikeMlflow(m_file))
            runs = readFrom(m_file, SQLITE_OPEN_READONLY);
    } catch (const Error&) {
        if (!scriptEnded)
            return {};
        m_stamp = stamp;
        // A killed script may leave a transaction to roll back, which is done in a copy.
        const TemporaryPath copy(fs::temp_directory_path());
        fs::create_directory(copy.path());
        fs::permissions(copy.path(), fs::perms::owner_all);
        for (const std::string suffix : {"", "-journal", "-wal"}) {
            if (fs::exists(m_file.native() + suffix))
                fs::copy_file(m_file.native() + suffix, copy.path() / ("store" + suffix));
        }
        runs = readFrom(copy.path() / "store", SQLITE_OPEN_READWRITE);
    }
    m_stamp = std::move(stamp);
    return runs;
}

std::vector<LoggedRun> MlflowDatabase::readFrom(const fs::path& file, int mode)
{
    constexpr std::int64_t kRowsAtOnce = 50'000;
    using Row = ForeignDatabase::Row;
    ForeignDatabase database(file, mode);
    bool complete = false;
    database.forEachRow("BEGIN", {}, {});
    database.forEachRow(
        "SELECT count(*) FROM sqlite_master WHERE name IN ('runs', 'params', 'latest_metrics')", {},
        [&](const Row& row) { complete = row.integer(0) == 3; });
    if (!complete)
        return {};

    std::map<std::string, LoggedRun> runs;
    std::map<std::string, std::int64_t> paramCounts;
    database.forEachRow("SELECT run_uuid, name, status, start_time / 1000.0, end_time / 1000.0, "
                        "(SELECT count(*) FROM params WHERE params.run_uuid = runs.run_uuid), "
                        "EXISTS (SELECT 1 FROM tags WHERE tags.run_uuid = runs.run_uuid AND key = "
                        "'mlflow.parentRunId') FROM runs",
                        {}, [&](const Row& row) {
                            runs[row.text(0)] = {row.text(0),   row.text(1),   row.text(2),
                                                 row.number(3), row.number(4), row.integer(6) != 0};
                            paramCounts[row.text(0)] = row.integer(5);
                        });

    // A store that was made anew is read from its start. Points that come twice are stored once.
    std::int64_t lastRow = 0;
    database.forEachRow("SELECT max(rowid) FROM metrics", {},
                        [&](const Row& row) { lastRow = row.integer(0) < m_lastRow ? 0 : m_lastRow; });
    std::int64_t rows = 0;
    database.forEachRow("SELECT rowid, run_uuid, key, step, timestamp / 1000.0, value, is_nan FROM metrics "
                        "WHERE rowid > CAST(? AS INTEGER) ORDER BY rowid LIMIT ?",
                        {toText(lastRow), toText(kRowsAtOnce)}, [&](const Row& row) {
                            ++rows;
                            lastRow = row.integer(0);
                            const auto run = runs.find(row.text(1));
                            if (run != runs.end() && std::max(run->second.started, row.number(4)) >= m_since)
                                run->second.points.add(row.text(2),
                                                       {row.integer(3), row.number(4),
                                                        loggedValue(row.number(5), row.integer(6) != 0)});
                        });

    std::vector<LoggedRun> changed;
    auto reported = m_reported;
    for (auto& [id, run] : runs) {
        const bool hasPoints = !run.points.series.empty();
        if (!hasPoints && run.started < m_since && !reported.contains(id))
            continue;
        const std::string state = phrase("%1 %2 %3", run.status, paramCounts[id], run.name);
        const bool hasChanged = std::exchange(reported[id], state) != state;
        if (hasChanged)
            database.forEachRow(
                "SELECT key, value FROM params WHERE run_uuid = ?", {id},
                [&params = run.params](const Row& row) { params[row.text(0)] = row.text(1); });
        if (hasChanged || hasPoints)
            changed.push_back(std::move(run));
    }
    m_reported = std::move(reported);
    m_lastRow = lastRow;
    m_more = rows == kRowsAtOnce;
    return changed;
}

} // namespace trainyard
