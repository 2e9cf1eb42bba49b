#include "features/mlflow/run_search.h"

#include "features/mlflow/mlflow_search.h"
#include "features/mlflow/run_json.h"
#include "features/mlflow/token_scope.h"

#include <deque>

namespace trainyard {
namespace {

const SearchGrammar& grammarOfRuns()
{
    using enum SearchField::Kind;
    static const SearchGrammar grammar{{Metric, Param, Tag, Dataset},
                                       {"run_id", "run_name", "status", "user_id", "artifact_uri"},
                                       {"start_time", "end_time"},
                                       {{"created", "start_time"},
                                        {"Created", "start_time"},
                                        {"run name", "run_name"},
                                        {"Run name", "run_name"},
                                        {"Run Name", "run_name"}}};
    return grammar;
}

SearchValue datasetValues(const MlflowRunRow& row, const std::string& key)
{
    std::vector<std::string_view> values;
    for (const auto& dataset : row.datasets) {
        if (key != "context")
            values.emplace_back(key == "name" ? dataset.name : dataset.digest);
        else if (const auto context = dataset.tags.find("mlflow.data.context"); context != dataset.tags.end())
            values.emplace_back(context->second);
    }
    return values.empty() ? SearchValue() : SearchValue(std::move(values));
}

// `made` keeps the texts that the row does not hold.
SearchValue valueInRun(const MlflowRunRow& row, const SearchField& field, std::deque<std::string>& made)
{
    using enum SearchField::Kind;
    const std::string& key = field.key;
    if (field.kind == Metric) {
        const auto found = std::ranges::find(row.metrics, key, &MlflowRunRow::Metric::name);
        return found == row.metrics.end() ? SearchValue() : SearchValue(found->value);
    }
    if (field.kind == Param || field.kind == Tag) {
        const std::string* text = findText(field.kind == Param ? row.params : row.tags, key);
        return text ? SearchValue(std::string_view(*text)) : SearchValue();
    }
    if (field.kind == Dataset)
        return datasetValues(row, key);
    if (key.ends_with("_time"))
        return timeValue(key == "start_time" ? row.started : row.ended);
    if (key == "status")
        return mlflowStatusOf(row.state);
    if (key == "user_id")
        return userOf(row);
    if (key == "artifact_uri")
        return std::string_view(made.emplace_back(artifactUriOf(row.id)));
    return std::string_view(key == "run_id" ? row.id : row.name);
}

} // namespace

std::shared_ptr<const RunSearch::Rows> RunSearch::currentRows()
{
    const std::scoped_lock lock(m_mutex);
    std::ranges::move(
        callOnMainThread([this] { return MlflowRunTable(m_storage.database).takeChangedRuns(); }),
        std::back_inserter(m_changed));
    if (m_changed.empty())
        return m_rows;
    std::ranges::sort(m_changed);
    m_changed.erase(std::ranges::unique(m_changed).begin(), m_changed.end());

    Reader reader(m_storage.workspace);
    Rows rows;
    for (const auto& run : m_changed) {
        for (auto& row : MlflowRunTable(reader.database).rowsOf(run))
            rows.push_back(std::make_shared<MlflowRunRow>(std::move(row)));
    }
    const auto isNewer = [](const auto& left, const auto& right) {
        const std::int64_t later = mlflowTime(left->started) - mlflowTime(right->started);
        return later != 0 ? later > 0 : left->id < right->id;
    };
    std::ranges::sort(rows, isNewer);
    const auto reread = std::ssize(rows);
    std::ranges::copy_if(*m_rows, std::back_inserter(rows), [this](const auto& row) {
        return !std::ranges::binary_search(m_changed, row->run);
    });
    std::ranges::inplace_merge(rows, rows.begin() + reread, isNewer);
    m_changed = {};
    return m_rows = std::make_shared<Rows>(std::move(rows));
}

Response RunSearch::answer(const Request& request)
{
    const Json call = request.json();
    const MlflowSearch search(call, grammarOfRuns(), {call, 1000, 50'000});
    const ExperimentChoice experiments(request, call);
    const bool showsActive = viewTypeCovers(member(call, "run_view_type"), false);
    const bool showsDeleted = viewTypeCovers(member(call, "run_view_type"), true);
    const std::string only = runOfStepToken(request);

    const auto current = currentRows();
    const Rows& rows = *current;
    const auto isInView = [&](std::size_t item) {
        const MlflowRunRow& row = *rows[item];
        return (row.deleted ? showsDeleted : showsActive) && experiments.covers(row.experiment) &&
               (only.empty() || row.run == only || row.parent == only);
    };
    std::deque<std::string> made;
    const auto found = search.run(rows.size(), isInView, [&](std::size_t item, const SearchField& field) {
        return valueInRun(*rows[item], field, made);
    });

    std::string json = R"({"runs":[)";
    for (const char* separator = ""; const std::size_t item : found.items) {
        json += std::exchange(separator, ",");
        if (request.tokenScope.empty())
            appendRun(json, *rows[item]);
        else
            appendRun(json, asSeenBy(request, *rows[item]));
    }
    json +=
        found.total > search.page.end() ? phrase(R"(],"next_page_token":"%1"})", search.page.end()) : "]}";
    return {"application/json", std::move(json)};
}

} // namespace trainyard
