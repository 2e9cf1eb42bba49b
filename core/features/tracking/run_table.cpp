#include "features/tracking/run_table.h"

#include "contract/run_labels.h"
#include "features/tracking/default_columns.h"
#include "features/tracking/run_filter.h"
#include "features/tracking/spreadsheet.h"
#include "scheduler/run_views.h"

#include <QDateTime>

#include <set>

namespace trainyard {
namespace {

// Numbers by value, then texts; what is missing or NaN comes last in either direction.
struct SortKey {
    explicit SortKey(const Json& value) : number(numberIn(value)), text(lowered(plainText(value)))
    {
        group = value.is_null() ? 3 : !number ? 1 : std::isnan(*number) ? 2 : 0;
    }

    bool precedes(const SortKey& other, bool descending) const
    {
        if (group != other.group || group > 1)
            return group < other.group;
        return descending ? std::tie(other.number, other.text) < std::tie(number, text)
                          : std::tie(number, text) < std::tie(other.number, other.text);
    }

    std::optional<double> number;
    std::string text;
    int group = 0;
};

// Names the runs so that they can be told apart.
class RunLabels {
public:
    RunLabels(RunStore& store, const std::vector<RunRecord>& all) : m_numbers(store.numbers())
    {
        for (const auto& run : all)
            ++m_uses[run.name];
    }

    std::string of(const RunRecord& run) const
    {
        return !run.name.empty() && m_uses.at(run.name) == 1
                   ? run.name
                   : phrase("%1 #%2", run.title(), m_numbers.at(run.id));
    }

private:
    std::map<std::string, std::int64_t> m_numbers;
    std::map<std::string, int> m_uses; // by name
};

void addDefaultColumns(Strings& columns, std::vector<std::pair<SortKey, RunFacts>>& newestFirst,
                       const std::string& sort)
{
    std::vector<RunFacts*> runs;
    runs.reserve(newestFirst.size());
    for (auto& entry : newestFirst)
        runs.push_back(&entry.second);
    Strings added = defaultColumns(runs);
    if (sort.find(':') != std::string::npos)
        added.push_back(sort);
    for (const auto& column : added) {
        if (!contains(columns, column))
            columns.push_back(column);
    }
}

} // namespace

api::RunTable runTable(Reader& reader, const api::RunQuery& query)
{
    const RunFilter filter(query.filter);
    // Refuses an unknown column, also when there is no run.
    RunFacts(reader, {}).value(query.sort);
    for (const auto& column : query.columns)
        RunFacts(reader, {}).value(column);

    api::RunTable table{.columns = query.columns};
    std::vector<std::pair<SortKey, RunFacts>> found;
    std::vector<RunRecord> all = reader.runs.runs(-1);
    const RunLabels labels(reader.runs, all);
    const std::set<std::string> wanted(query.runs.begin(), query.runs.end());
    for (auto& run : all) {
        if ((!query.project.empty() && run.project != query.project) ||
            (!wanted.empty() && !wanted.contains(run.id)))
            continue;
        ++table.total;
        if (RunFacts facts(reader, std::move(run)); filter.accepts(facts)) {
            SortKey key(facts.value(query.sort));
            found.emplace_back(std::move(key), std::move(facts));
        }
    }
    if (query.defaultColumns)
        addDefaultColumns(table.columns, found, query.sort);
    const bool descending = query.descending.value_or(query.sort == "started");
    std::ranges::stable_sort(found, [&](const auto& one, const auto& other) {
        return one.first.precedes(other.first, descending);
    });
    table.matching = found.size();
    const auto limit = static_cast<std::size_t>(query.limit.value_or(INT64_MAX));
    for (std::size_t i = 0; i < std::min(table.matching, limit); ++i) {
        RunFacts& facts = found[i].second;
        api::RunRow& row = table.rows.emplace_back();
        row.run = runSummary(facts.run());
        row.alerts = reader.notes.alerts(row.run.id).size();
        row.label = labels.of(facts.run());
        for (const auto& column : table.columns)
            row.values.push_back(facts.value(column));
    }
    return table;
}

std::string csvOf(const api::RunTable& table)
{
    Json header = {"id", "name", "pipeline", "state", "started", "ended", "tags", "note"};
    for (const auto& column : table.columns)
        header.push_back(column);
    const auto dateOf = [](double time) {
        const auto date = QDateTime::fromSecsSinceEpoch(static_cast<qint64>(time)).toUTC();
        return time > 0 ? Json(date.toString(Qt::ISODate).toStdString()) : Json();
    };
    std::string text = csvLine(header);
    for (const auto& [run, values, alerts, label] : table.rows) {
        Json cells = {run.id,
                      api::titleOf(run),
                      run.pipeline,
                      stateName(run.state),
                      dateOf(run.started),
                      dateOf(run.ended.value_or(0)),
                      join(tagLabels(run.tags)),
                      run.note};
        std::ranges::copy(values, std::back_inserter(cells));
        text += csvLine(cells);
    }
    return text;
}

api::ColumnChoices columnChoices(Reader& reader)
{
    constexpr int kRecentRuns = 200;
    std::set<std::string> params;
    std::set<std::string> metrics;
    std::set<std::string> directed;
    for (auto& run : reader.runs.runs(kRecentRuns)) {
        RunFacts facts(reader, std::move(run));
        for (const auto& [name, value] : facts.params())
            params.insert(name);
        for (const auto& name : facts.metricNames()) {
            if (metrics.insert(name).second && facts.direction(name) != Better::Unknown)
                directed.insert(name);
        }
    }
    return {.params = Strings(params.begin(), params.end()),
            .metrics = Strings(metrics.begin(), metrics.end()),
            .withBest = Strings(directed.begin(), directed.end())};
}

} // namespace trainyard
