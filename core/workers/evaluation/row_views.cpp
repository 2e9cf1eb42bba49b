#include "workers/evaluation/steps.h"
#include "workers/evaluation/stored_comparison.h"
#include "workers/runtimes/images/image_cells.h"
#include "workers/statistics/diagrams.h"

#include <arrow/util/base64.h>

#include <algorithm>

namespace trainyard {
namespace {

void keepClass(Places& places, const Numbers& values, const Strings& classes, const WorkerJob& job,
               const char* option)
{
    if (job.option(option).is_null())
        return;
    const std::string name = job.text(option);
    const auto found = std::ranges::find(classes, name);
    if (found == classes.end())
        throw badInput(
            phrase("`%1`: there is no class '%2'.%3", option, shortened(name), suggestion(name, classes)));
    std::erase_if(places, [&](std::size_t place) {
        return values[place] != static_cast<double>(found - classes.begin());
    });
}

Places chosenPlaces(const StoredComparison& stored, const WorkerJob& job)
{
    Places places = allPlaces(stored.rows.size());
    if (!job.option("column").is_null()) {
        const auto slices = stored.slicesOf(job, job.text("column"));
        const auto index = job.with.value("slice", slices.size());
        if (index >= slices.size())
            throw badInput(phrase("`slice` must be the index of one of the %1 slices of '%2'.", slices.size(),
                                  job.text("column")));
        places = slices[index].places;
    }
    const Predictions& version = stored.versions[stored.chosenVersion(job)];
    keepClass(places, version.actual, version.classes, job, "actual");
    keepClass(places, version.predicted, version.classes, job, "predicted");
    if (const std::string show = job.text("show"); show == "fixed" || show == "broken" || show == "wrong") {
        const Numbers changes =
            show == "wrong" ? rowErrors(version) : rowChanges(stored.versions.front(), version);
        const auto size = [&](std::size_t place) {
            return show == "broken" ? -changes[place] : changes[place];
        };
        std::erase_if(places, [&](std::size_t place) { return size(place) <= 0; });
        std::ranges::stable_sort(places, std::greater(), size);
    }
    return places;
}

Json describeRow(const StoredComparison& stored, std::size_t place)
{
    const Predictions& baseline = stored.versions.front();
    const auto shown = [&](double value) {
        return baseline.isRegression() ? encodeNumber(value)
                                       : Json(baseline.classes[static_cast<std::size_t>(value)]);
    };
    Json row = {
        {"row", stored.rows[place]}, {"actual", shown(baseline.actual[place])}, {"values", Json::array()}};
    if (baseline.isLanguage)
        row["actual"] = baseline.expected[place];
    for (const auto& version : stored.versions) {
        if (version.isLanguage) {
            row["predictions"].push_back(version.answers[place]);
            row["losses"].push_back(encodeNumber(version.predicted[place]));
            continue;
        }
        row["predictions"].push_back(shown(version.predicted[place]));
        if (version.isRegression())
            continue;
        const std::size_t label = version.isBinary() ? 1 : version.actualClass(place);
        row["probabilities"].push_back(
            encodeNumber(version.probabilities.empty() ? std::nan("") : version.probability(place, label)));
    }
    return row;
}

void addCells(const JobInput& table, Json& page)
{
    constexpr std::int64_t kLongestSide = 128;
    std::vector<std::int64_t> numbers;
    for (const auto& row : page["rows"])
        numbers.push_back(row.at("row"));
    std::ranges::sort(numbers);
    const RowBatch cells = readRows(table, numbers);
    const auto forEachRow = [&](const auto& values, const auto& add) {
        for (auto& row : page["rows"])
            add(row,
                values.at(static_cast<std::size_t>(
                    std::ranges::lower_bound(numbers, row.at("row").get<std::int64_t>()) - numbers.begin())));
    };
    for (const auto& column : page["columns"]) {
        forEachRow(cells.labels(column), [](Json& row, const std::optional<std::string>& text) {
            row["values"].push_back(text ? Json(*text) : Json());
        });
    }
    for (const auto& [name, type] : cells.columns()) {
        if (type != "bytes")
            continue;
        forEachRow(cells.bytes(name), [&](Json& row, std::string_view cell) {
            if (const auto picture = thumbnailOf(cell, cells.table(), kLongestSide))
                row.emplace("image", arrow::util::base64_encode(*picture));
        });
    }
}

Json describeSlice(const SliceResult& result, const Numbers& changes, const Json& margin)
{
    const auto& [column, index, label, places] = result.slice;
    Json json = {
        {"column", column},
        {"index", index},
        {"label", label},
        {"rows", places.size()},
        {"baseline", encodeNumber(result.baseline)},
        {"value", encodeNumber(result.value)},
        {"delta", encodeNumber(result.difference.delta)},
        {"interval", intervalJson(result.difference.interval)},
        {"verdict", verdictName(result.difference.verdict())},
        {"judged", result.isJudged()},
        {"fixed", std::ranges::count_if(places, [&](std::size_t place) { return changes[place] > 0; })},
        {"broken", std::ranges::count_if(places, [&](std::size_t place) { return changes[place] < 0; })}};
    if (!margin.is_null())
        json["beyond_margin"] =
            result.difference.verdict() == Verdict::Worse && result.difference.isWorseThan(margin);
    return json;
}

} // namespace

void listComparedRows(const WorkerJob& job)
{
    auto stored = StoredComparison::read(job);
    if (const Json& threshold = job.option("threshold"); !threshold.is_null()) {
        if (!stored.versions.front().isBinary())
            throw badInput("`threshold` is for models of two classes.");
        for (auto& version : stored.versions)
            version.decideAt(threshold);
    }
    const Places places = chosenPlaces(stored, job);
    const std::size_t offset = job.option("offset");
    const std::size_t limit = job.option("limit");
    Json page = {{"total", places.size()},
                 {"offset", offset},
                 {"columns", stored.summary.at("columns")},
                 {"rows", Json::array()}};
    for (std::size_t at = offset; at < std::min(places.size(), offset + limit); ++at)
        page["rows"].push_back(describeRow(stored, places[at]));
    if (job.inputs.contains("table"))
        addCells(job.inputs.at("table"), page);
    writeFile(job.outputs.at("json"), jsonText(page));
}

void compareSlices(const WorkerJob& job)
{
    const auto stored = StoredComparison::read(job);
    const Predictions& baseline = stored.versions.front();
    const Predictions& candidate = stored.versions[stored.chosenVersion(job)];
    const bool isAlone = stored.versions.size() == 1;
    std::string metric = stored.requireMetric(job.text("metric"));
    // Within a slice of a telling column, any model ranks the rows worse than it does overall.
    if (isAlone && job.text("metric").empty() && (metric == "roc_auc" || metric == "pr_auc"))
        metric = "log_loss";
    const double level = stored.summary.at("level");
    const bool named = !job.texts("columns").empty();
    std::vector<Slice> slices;
    for (const auto& column : named ? job.texts("columns") : stored.summary.at("columns").get<Strings>()) {
        auto parts = stored.slicesOf(job, column);
        if (named || (parts.size() > 1 && (!isAlone || column != baseline.target)))
            std::ranges::move(parts, std::back_inserter(slices));
    }

    const auto results =
        isAlone
            ? findWeakSlices(baseline, stored.units, std::move(slices), metric, level, job.threads)
            : judgeSlices(baseline, candidate, stored.units, std::move(slices), metric, level, job.threads);
    const Numbers changes = rowChanges(baseline, candidate);
    Json json = {{"metric", metric},
                 {"higher_is_better", isHigherBetter(metric)},
                 {"level", level},
                 {"judged", std::ranges::count_if(results, &SliceResult::isJudged)},
                 {"slices", Json::array()}};
    for (const auto& result : results) {
        // A ranking has no value where all rows are of one class, as in a slice of the target.
        if (!named && std::isnan(result.value) && (isAlone || std::isnan(result.baseline)))
            continue;
        json["slices"].push_back(describeSlice(result, changes, job.option("margin")));
        // A slice that happens to have no large error has too narrow an interval to be called better.
        if (isAlone && result.difference.verdict() == Verdict::Better)
            json["slices"].back()["verdict"] = verdictName(Verdict::Inconclusive);
    }
    writeFile(job.outputs.at("json"), jsonText(json));
}

} // namespace trainyard
