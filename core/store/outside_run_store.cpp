#include "store/outside_run_store.h"

namespace trainyard {

std::size_t OutsideRunStore::unfinishedCount()
{
    auto count = m_database.query("SELECT count(*) FROM runs WHERE ended = 0 AND source != 'pipeline'");
    count.next();
    return static_cast<std::size_t>(count.integer(0));
}

std::optional<std::string> OutsideRunStore::findImport(const std::string& source, const std::string& folder,
                                                       const std::string& file)
{
    auto row = m_database.query(
        "SELECT runs.id FROM runs JOIN steps ON run = runs.id JOIN file_cursors ON step = steps.id WHERE "
        "source = ? AND runs.file = ? AND file_cursors.file = ? AND NOT deleted",
        source, folder, file);
    return row.next() ? std::optional(row.text(0)) : std::nullopt;
}

void OutsideRunStore::addReporter(const Reporter& reporter)
{
    m_database.execute("INSERT INTO reporters VALUES (?, ?, ?, ?)", reporter.run, reporter.pid,
                       reporter.identity, reporter.heard);
}

void OutsideRunStore::removeReporter(const std::string& run)
{
    m_database.execute("DELETE FROM reporters WHERE run = ?", run);
}

std::optional<int> OutsideRunStore::noteHeard(const std::string& run, double time)
{
    auto row = m_database.query("UPDATE reporters SET heard = ? WHERE run = ? RETURNING pid", time, run);
    return row.next() ? std::optional(static_cast<int>(row.integer(0))) : std::nullopt;
}

std::vector<OutsideRunStore::Reporter> OutsideRunStore::reportersOfUnfinished()
{
    std::vector<Reporter> reporters;
    for (auto row = m_database.query(
             "SELECT id, pid, identity, heard FROM runs JOIN reporters ON run = id WHERE ended = 0");
         row.next();)
        reporters.push_back({row.text(0), static_cast<int>(row.integer(1)), row.text(2), row.number(3)});
    return reporters;
}

} // namespace trainyard
