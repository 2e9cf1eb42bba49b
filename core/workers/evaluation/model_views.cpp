#include "model_format/raw_rows.h"
#include "workers/evaluation/scoring.h"
#include "workers/evaluation/steps.h"
#include "workers/evaluation/stored_comparison.h"
#include "workers/runtimes/prepared_tables.h"
#include "workers/statistics/diagrams.h"
#include "workers/statistics/shapley.h"

#include <algorithm>
#include <chrono>

// The views that run the models again.
namespace trainyard {
namespace {

constexpr std::size_t kMostRows = 5000;
constexpr std::size_t kRepeats = 5;

// Some of the compared rows, in the order of the table that the version read.
Places sampleOf(const Predictions& predictions, std::size_t most)
{
    Places places = samplePlaces(predictions.size(), most);
    std::ranges::sort(places, {}, [&](std::size_t place) { return predictions.rows[place]; });
    return places;
}

// Why a version cannot be run; empty if it can.
std::string obstacle(const WorkerJob& job, const StoredComparison& stored, std::size_t version)
{
    if (!job.inputs.contains(portPrefix(version) + "model"))
        return job.option("may_run_code") == false
                   ? "Trainyard cannot run this model, or not for your role."
                   : "Trainyard cannot run this model: it has only its predictions.";
    if (!job.inputs.contains(stored.tables[version]))
        return "The table that it was evaluated on is not in this workspace.";
    return stored.rows.empty() ? "There are no rows to run it on." : "";
}

// Calls `measure` for each version that can be run, and lists what it returns.
Json forEachModel(const WorkerJob& job, const StoredComparison& stored, int threads,
                  const std::function<Json(const Predictor&, const JobInput&, const Predictions&)>& measure)
{
    Json versions;
    for (std::size_t version = 0; version < stored.versions.size(); ++version) {
        Json entry = {{"reference", stored.summary.at("versions")[version].at("reference")}};
        try {
            if (const std::string reason = obstacle(job, stored, version); !reason.empty())
                throw badInput(reason);
            if (stored.versions[version].isLanguage)
                throw badInput("A language model has no columns to shuffle. An endpoint's load test measures "
                               "its speed.");
            const JobInput& table = job.inputs.at(stored.tables[version]);
            Predictor predictor(modelForTable(job.inputs.at(portPrefix(version) + "model").path, table),
                                threads);
            predictor.nameTarget(stored.versions[version].target);
            entry.update(measure(predictor, table, stored.versions[version]));
        } catch (const Error& error) {
            entry["unavailable"] = error.what();
        }
        versions.push_back(std::move(entry));
    }
    return versions;
}

void requireColumns(const ModelManifest& manifest)
{
    if (manifest.image)
        throw badInput("A model of images has no columns to shuffle.");
    if (manifest.features.size() == 1 && manifest.features[0].type == "text" && !manifest.isBuiltIn())
        throw badInput("A model of one text has no columns to compare.");
}

// By column: the mean and standard deviation of what shuffling it costs.
Json importanceOf(const Predictor& predictor, const RowBatch& rows, const Predictions& compared,
                  const std::string& metric)
{
    const Strings& classes =
        predictor.target().classes.empty() ? compared.classes : predictor.target().classes;
    const auto scoreOf = [&](std::string_view encoded) {
        Predictions own{compared.target, classes, classes.size(), compared.rows, Numbers(compared.size())};
        setOutputs(own, predictor.predictEncoded(encoded));
        std::vector<Predictions> both{compared, std::move(own)};
        shareClasses(both);
        both[1].actual = both[0].actual;
        return WeightedMetrics(both[1], {metric}).ofAllRows().front() * (isHigherBetter(metric) ? 1 : -1);
    };
    const std::string encoded = predictor.encode(rows);
    const RawRows cells(predictor.manifest(), encoded);
    const Strings names = predictor.columnsIn(rows);
    const double intact = scoreOf(encoded);
    Json columns;
    for (std::size_t feature = 0; feature < names.size(); ++feature) {
        Numbers losses;
        while (losses.size() < kRepeats) {
            const Places order = shuffledPlaces(rows.size(), losses.size());
            std::string shuffled;
            for (std::size_t row = 0; row < order.size(); ++row) {
                for (std::size_t other = 0; other < names.size(); ++other)
                    shuffled += cells.cell(other == feature ? order[row] : row, other);
            }
            losses.push_back(intact - scoreOf(shuffled));
        }
        double mean = 0;
        double variance = 0;
        for (const double loss : losses)
            mean += loss / kRepeats;
        for (const double loss : losses)
            variance += (loss - mean) * (loss - mean) / kRepeats;
        columns[names[feature]] = numbersJson({mean, std::sqrt(variance)});
    }
    return columns;
}

// The most important to any version first.
Strings rankedFeatures(const Json& versions)
{
    std::map<std::string, double> greatest;
    for (const auto& version : versions) {
        for (const auto& [name, figures] : member(version, "columns").items()) {
            double& value = greatest.emplace(name, -HUGE_VAL).first->second;
            value = std::fmax(value, decodeNumber(figures[0]));
        }
    }
    Strings names = keysOf(greatest);
    std::ranges::stable_sort(names, std::greater(), [&](const auto& name) { return greatest.at(name); });
    return names;
}

// The output that is explained: the value, the positive class's probability, or else the predicted class's.
std::size_t explainedOutput(const Predictor& predictor, const Predictions& compared, const RowBatch& row)
{
    const Target& target = predictor.target();
    if (target.output != Target::Output::Numbers)
        throw badInput("The model gives neither numbers nor probabilities, so there is nothing to divide "
                       "among the columns.");
    if (target.isRegression())
        return 0;
    if (target.classes.size() == 2)
        return Categories(target.classes).find(compared.classes.at(1)).value_or(1);
    return likeliestClasses(predictor.predict(row).numbers, target.width()).front();
}

ShapleyValues shapleyValuesOf(const Predictor& predictor, const RowBatch& row, const RowBatch& background,
                              std::size_t output)
{
    constexpr std::size_t kBatchBytes = std::size_t{16} << 20U;
    const std::string encoded = predictor.encode(background) + predictor.encode(row);
    const RawRows cells(predictor.manifest(), encoded);
    const std::size_t features = predictor.manifest().features.size();
    return sampleShapleyValues(features, background.size(), [&](std::size_t start, const Places& order) {
        Places sources(features, start);
        Numbers outputs;
        std::string batch;
        for (std::size_t step = 0; step <= features; ++step) {
            for (std::size_t feature = 0; feature < features; ++feature)
                batch += cells.cell(sources[feature], feature);
            if (step < features)
                sources[order[step]] = background.size();
            if (step == features || batch.size() > kBatchBytes)
                std::ranges::copy(columnOf(predictor.predictEncoded(std::exchange(batch, {})).numbers,
                                           predictor.target().width(), output),
                                  std::back_inserter(outputs));
        }
        return outputs;
    });
}

Json explanationOf(const Predictor& predictor, const JobInput& table, const Predictions& all,
                   std::size_t place)
{
    // Each background row costs two predictions for each feature.
    constexpr std::size_t kPredictionsInAll = 40'000;
    const std::size_t most =
        std::clamp<std::size_t>(kPredictionsInAll / (2 * predictor.manifest().features.size() + 2), 16, 200);
    const RowBatch background = readRows(table, picked(all.rows, sampleOf(all, most)));
    const RowBatch row = readRows(table, {all.rows[place]});
    const std::size_t output = explainedOutput(predictor, all, row);
    const ShapleyValues values = shapleyValuesOf(predictor, row, background, output);

    Json json = {{"prediction", encodeNumber(values.prediction)},
                 {"mean", encodeNumber(values.mean)},
                 {"rows", background.size()},
                 {"contributions", Json::array()}};
    if (!predictor.target().isRegression())
        json["label"] = predictor.target().classes[output];
    const Strings names = predictor.columnsIn(row);
    Places order = allPlaces(names.size());
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t feature) {
        return std::fmax(std::abs(values.amounts[feature]), 0);
    });
    for (const std::size_t feature : order) {
        const auto text = row.findColumn(names[feature]) ? row.labels(names[feature]).front() : std::nullopt;
        json["contributions"].push_back({{"feature", names[feature]},
                                         {"value", text ? Json(*text) : Json()},
                                         {"amount", encodeNumber(values.amounts[feature])},
                                         {"error", encodeNumber(values.errors[feature])}});
    }
    return json;
}

// Ascending. The first call is not counted, since it sets the libraries up.
Numbers timesOf(const Predictor& predictor, const RowBatch& rows)
{
    using Clock = std::chrono::steady_clock;
    constexpr auto kBudget = std::chrono::milliseconds(300);
    predictor.predict(rows);
    Numbers seconds;
    for (const auto first = Clock::now();
         seconds.size() < 3 || (Clock::now() - first < kBudget && seconds.size() < 1000);) {
        const auto start = Clock::now();
        predictor.predict(rows);
        seconds.push_back(std::chrono::duration<double>(Clock::now() - start).count());
    }
    std::ranges::sort(seconds);
    return seconds;
}

} // namespace

void measureImportance(const WorkerJob& job)
{
    const auto stored = StoredComparison::read(job);
    const std::string metric = stored.requireMetric(job.text("metric"));
    Json versions = forEachModel(
        job, stored, job.threads,
        [&](const Predictor& predictor, const JobInput& table, const Predictions& all) {
            requireColumns(predictor.manifest());
            requireSameAnswers(predictor, table, all);
            const Predictions sample = all.subset(sampleOf(all, kMostRows));
            return Json{{"columns", importanceOf(predictor, readRows(table, sample.rows), sample, metric)}};
        });
    const Strings features = rankedFeatures(versions);
    for (auto& version : versions) {
        if (!version.contains("columns"))
            continue;
        for (const auto& name : features) {
            const Json figures = version["columns"].value(name, numbersJson({std::nan(""), std::nan("")}));
            version["mean"].push_back(figures[0]);
            version["deviation"].push_back(figures[1]);
        }
        version.erase("columns");
    }
    writeFile(job.outputs.at("json"), jsonText({{"metric", metric},
                                                {"rows", std::min(stored.rows.size(), kMostRows)},
                                                {"repeats", kRepeats},
                                                {"features", features},
                                                {"versions", versions}}));
}

void explainPrediction(const WorkerJob& job)
{
    const auto stored = StoredComparison::read(job);
    const std::int64_t row = job.option("row");
    const auto place = static_cast<std::size_t>(std::ranges::find(stored.rows, row) - stored.rows.begin());
    if (place == stored.rows.size())
        throw badInput(phrase("Row %1 is not among the %2 rows that were scored.", row, stored.rows.size()));
    const Json versions =
        forEachModel(job, stored, job.threads,
                     [&](const Predictor& predictor, const JobInput& table, const Predictions& all) {
                         requireColumns(predictor.manifest());
                         requireSameAnswers(predictor, table, all);
                         return Json{{"explanation", explanationOf(predictor, table, all, place)}};
                     });
    writeFile(job.outputs.at("json"), jsonText({{"row", row}, {"versions", versions}}));
}

void measureLatency(const WorkerJob& job)
{
    const auto stored = StoredComparison::read(job);
    const Json versions = forEachModel(
        job, stored, 1, [](const Predictor& predictor, const JobInput& table, const Predictions& all) {
            const auto rows = picked(all.rows, sampleOf(all, predictor.manifest().image ? 32 : 1024));
            const Numbers single = timesOf(predictor, readRows(table, {rows.front()}));
            const Numbers batches = timesOf(predictor, readRows(table, rows));
            return Json{{"row_seconds", single[single.size() / 2]},
                        {"row_seconds_p95", single[single.size() * 95 / 100]},
                        {"rows_per_second", static_cast<double>(rows.size()) / batches[batches.size() / 2]}};
        });
    writeFile(job.outputs.at("json"), jsonText({{"versions", versions}}));
}

} // namespace trainyard
