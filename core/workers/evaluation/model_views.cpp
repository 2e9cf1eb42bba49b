#include "model_format/mixing.h"
#include "model_format/raw_rows.h"
#include "workers/evaluation/scoring.h"
#include "workers/evaluation/steps.h"
#include "workers/evaluation/stored_comparison.h"
#include "workers/runtimes/prepared_tables.h"
#include "workers/statistics/diagrams.h"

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

Places shuffledPlaces(std::size_t count, std::size_t repeat)
{
    Places order = allPlaces(count);
    for (std::size_t place = count; place > 1; --place)
        std::swap(order[place - 1], order[mixed(repeat, place) % place]);
    return order;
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
            if (predictor.manifest().image)
                throw badInput("A model of images has no columns to shuffle.");
            if (predictor.manifest().features.size() == 1 &&
                predictor.manifest().features[0].type == "text" && !predictor.manifest().isBuiltIn())
                throw badInput("A model of one text has no columns to compare.");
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
