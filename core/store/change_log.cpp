#include "store/change_log.h"

#include "base/text.h"

#include <array>

namespace trainyard {
namespace {

struct LogQueries {
    const char* table;
    const char* entries;
    const char* existence;
};

const LogQueries& queriesOf(ChangeLog::Kind kind)
{
    static const std::array<LogQueries, 3> queries = {{
        // A run of only a part of the pipeline is not the pipeline's success.
        {"successes",
         "SELECT successes.id, runs.id, pipeline, '' FROM successes CROSS JOIN runs ON runs.id = "
         "successes.run CROSS JOIN submissions ON submissions.run = runs.id WHERE successes.id > ? AND ? IN "
         "(pipeline, file) AND json_extract(json, '$.until') = '' ORDER BY 1 LIMIT ?",
         "SELECT 1 FROM runs WHERE ? IN (pipeline, file)"},
        // A removal has no version.
        {"alias_moves",
         "SELECT alias_moves.id, run, version, '' FROM alias_moves LEFT JOIN steps ON steps.id = step WHERE "
         "alias_moves.id > ? AND model || '@' || alias = ? AND version > 0 ORDER BY 1 LIMIT ?",
         "SELECT 1 FROM aliases WHERE model || '@' || alias = ?"},
        {"endpoint_alerts",
         "SELECT id, '', model, text FROM endpoint_alerts WHERE id > ? AND endpoint = ? ORDER BY 1 LIMIT ?",
         "SELECT 1 FROM endpoints WHERE name = ?"},
    }};
    return queries.at(static_cast<std::size_t>(kind));
}

} // namespace

std::int64_t ChangeLog::lastId()
{
    auto row = m_database.query(phrase("SELECT coalesce(max(id), 0) FROM %1", queriesOf(m_kind).table));
    row.next();
    return row.integer(0);
}

std::vector<ChangeLog::Entry> ChangeLog::after(std::int64_t id, std::size_t limit)
{
    std::vector<Entry> entries;
    for (auto row =
             m_database.query(queriesOf(m_kind).entries, id, m_followed, static_cast<std::int64_t>(limit));
         row.next();)
        entries.push_back({row.integer(0), row.text(1), row.text(2), row.text(3)});
    return entries;
}

bool ChangeLog::exists()
{
    return m_database.query(queriesOf(m_kind).existence, m_followed).next();
}

} // namespace trainyard
