#include "store/mlflow_database.h"

#include "base/text.h"

#include <cfloat>
#include <cmath>

namespace trainyard {

bool looksLikeMlflow(const fs::path& file)
{
    const auto names = [](const fs::path& part) {
        return readRange(part, 0, std::size_t{1} << 20U).find("run_uuid") != std::string::npos;
    };
    return readRange(file, 0, 15) == "SQLite format 3" && (names(file) || names(file.native() + "-wal"));
}

double valueInMlflowStore(double stored, bool isNan)
{
    return isNan ? NAN : std::abs(stored) >= DBL_MAX ? std::copysign(INFINITY, stored) : stored;
}

std::vector<LoggedRun> MlflowDatabase::read(bool scriptEnded)
{
    std::string stamp = databaseStamp(m_file);
    if (stamp == m_stamp && !m_more)
        return {};
    m_more = false;
    std::vector<LoggedRun> runs;
    try {
        if (looksLikeMlflow(m_file))
            runs = readFrom(m_file, ForeignDatabase::Mode::Shared);
    } catch (const Error&) {
        if (!scriptEnded)
            return {};
        m_stamp = stamp;
        // A killed script may leave a transaction to roll back, which is done in a copy.
        const TemporaryPath copy(fs::temp_directory_path());
        runs = readFrom(copyDatabase(m_file, copy.path()), ForeignDatabase::Mode::OwnCopy);
    }
    m_stamp = std::move(stamp);
    return runs;
}

std::vector<LoggedRun> MlflowDatabase::readFrom(const fs::path& file, ForeignDatabase::Mode mode)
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
                                run->second.points.add(
                                    row.text(2), {row.integer(3), row.number(4),
                                                  valueInMlflowStore(row.number(5), row.integer(6) != 0)});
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
