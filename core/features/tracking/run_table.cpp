#include "features/tracking/run_table.h"

#include "contract/run_labels.h"
#include "features/tracking/run_filter.h"
#include "features/tracking/spreadsheet.h"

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

} // namespace

RunTable::RunTable(Reader& reader, const Json& query) : columns(query.value("columns", Strings()))
{
    const RunFilter filter(query.value("filter", ""));
    const std::string sort = query.value("sort", "started");
    // Refuses an unknown column, also when there is no run.
    RunFacts(reader, {}).value(sort);
    for (const auto& column : columns)
        RunFacts(reader, {}).value(column);

    std::vector<std::pair<SortKey, RunFacts>> found;
    for (auto& run : reader.runs.runs(-1)) {
        ++total;
        if (RunFacts facts(reader, std::move(run)); filter.accepts(facts)) {
            SortKey key(facts.value(sort));
            found.emplace_back(std::move(key), std::move(facts));
        }
    }
    const bool descending = query.value("descending", sort == "started");
    std::ranges::stable_sort(found, [&](const auto& one, const auto& other) {
        return one.first.precedes(other.first, descending);
    });
    matching = found.size();
    for (std::size_t i = 0; i < std::min(matching, query.value("limit", matching)); ++i) {
        RunFacts& facts = found[i].second;
        rows.push_back({facts.run(), Json::array()});
        for (const auto& column : columns)
            rows.back().values.push_back(facts.value(column));
    }
}

std::string RunTable::csv() const
{
    Json header = {"id", "name", "pipeline", "state", "started", "ended", "tags", "note"};
    for (const auto& column : columns)
        header.push_back(column);
    const auto dateOf = [](double time) {
        const auto date = QDateTime::fromSecsSinceEpoch(static_cast<qint64>(time)).toUTC();
        return time > 0 ? Json(date.toString(Qt::ISODate).toStdString()) : Json();
    };
    std::string text = csvLine(header);
    for (const auto& [run, values] : rows) {
        Json cells = {run.id,
                      run.name.empty() ? run.pipeline : run.name,
                      run.pipeline,
                      stateName(run.state),
                      dateOf(run.started),
                      dateOf(run.ended),
                      join(tagLabels(run.tags)),
                      run.note};
        cells.insert(cells.end(), values.begin(), values.end());
        text += csvLine(cells);
    }
    return text;
}

Json columnChoices(Reader& reader)
{
    constexpr int kRecentRuns = 200;
    std::set<std::string> params;
    std::set<std::string> metrics;
    std::set<std::string> directed;
    for (auto& run : reader.runs.runs(kRecentRuns)) {
        RunFacts facts(reader, std::move(run));
        for (const auto& param : facts.params().items())
            params.insert(param.key());
        for (const auto& name : facts.metricNames()) {
            if (metrics.insert(name).second && facts.direction(name) != Better::Unknown)
                directed.insert(name);
        }
    }
    return {{"params", params}, {"metrics", metrics}, {"with_best", directed}};
}

} // namespace trainyard
