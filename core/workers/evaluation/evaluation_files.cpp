#include "workers/evaluation/evaluation_files.h"

#include "protocol/metric_lines.h"
#include "workers/evaluation/training_rows.h"
#include "workers/runtimes/target.h"
#include "workers/statistics/diagrams.h"
#include "workers/statistics/guessing.h"
#include "workers/statistics/weighted_metrics.h"

#include <algorithm>

namespace trainyard {
namespace {

constexpr int kEvaluationVersion = 1;

// The areas come from every point; the stored curve is thinned for drawing.
Json curveJson(const ThresholdCurve& curve, const char* xName, const char* yName)
{
    const ThresholdCurve drawn = thinned(curve, 2000);
    return {{xName, drawn.x}, {yName, drawn.y}, {"threshold", numbersJson(drawn.thresholds)}};
}

std::map<std::string, double> describeClasses(const Predictions& predictions, Json& json)
{
    const auto scores = scoreClasses(predictions);
    json["confusion"] = scores.confusion;
    json["curves"] = Json::object();
    for (std::size_t label = predictions.isBinary() ? 1 : 0;
         label < std::min(predictions.knownClasses, scores.rankings.size()); ++label) {
        json["curves"][predictions.classes[label]] = {
            {"roc", curveJson(scores.rankings[label].roc, "false_positive_rate", "true_positive_rate")},
            {"pr", curveJson(scores.rankings[label].precisionRecall, "recall", "precision")}};
    }
    return scores.metrics;
}

std::map<std::string, double> metricsWithoutClasses(const Predictions& predictions)
{
    if (!predictions.isLanguage)
        return scoreRegression(predictions.actual, predictions.predicted);
    const Strings names = metricNames(predictions);
    const Numbers values = WeightedMetrics(predictions, names).ofAllRows();
    return {{names[0], values[0]}, {names[1], values[1]}};
}

// Gates and aliases go by the rows that the model has not seen, so the report has their scores too.
Predictions scoreUnseenRows(const WorkerJob& job, const JobInput& table, const Predictions& predictions,
                            Json& report)
{
    const auto trained = findTrainingRows(table, predictions.target, trainingSetOf(job, ""));
    Places places = allPlaces(predictions.size());
    const std::size_t count = std::erase_if(places, [&](std::size_t place) {
        return trained && trained->at(static_cast<std::size_t>(predictions.rows[place]));
    });
    if (count == 0)
        return predictions;
    logWarning(
        phrase("%1 of the %2 test rows also occur in the model's training or validation data, so these "
               "scores may flatter it. A gate leaves those rows out.",
               count, predictions.size()));
    Predictions unseen = predictions.subset(places);
    report["rows_in_training"] = count;
    report["metrics_on_new_rows"] = Json::object();
    if (places.empty())
        return unseen;
    for (const auto& [name, value] :
         unseen.isRegression() ? metricsWithoutClasses(unseen) : scoreClasses(unseen).metrics)
        report["metrics_on_new_rows"][name] = encodeNumber(value);
    return unseen;
}

OutputColumn valueColumn(const std::string& name, const Numbers& values, const Strings& classes)
{
    if (classes.empty())
        return {name, values};
    return {name, picked(classes, Places(values.begin(), values.end()))};
}

void appendValues(const RowBatch& rows, const std::string& name, const Strings& classes, Numbers& values)
{
    if (classes.empty()) {
        std::ranges::copy(rows.numbers(name), std::back_inserter(values));
        return;
    }
    for (const auto& label : rows.labels(name)) {
        const auto found = std::ranges::find(classes, label.value_or(""));
        if (found == classes.end())
            throw badInput(phrase("%1 has the class '%2', which %3 does not list.", kPredictionsFile,
                                  shortened(label.value_or("")), kEvaluationFile));
        values.push_back(static_cast<double>(found - classes.begin()));
    }
}

void appendGrades(const RowBatch& rows, Predictions& predictions)
{
    for (const auto& [column, texts] :
         {std::pair("actual", &predictions.expected), {"prediction", &predictions.answers}}) {
        for (const auto& text : rows.labels(column))
            texts->push_back(text.value_or(""));
    }
    appendValues(rows, "loss", {}, predictions.predicted);
    appendValues(rows, "tokens", {}, predictions.tokens);
    predictions.actual.resize(predictions.size());
}

} // namespace

void writePredictions(const fs::path& folder, const Predictions& predictions, Json report)
{
    report.update({{"version", kEvaluationVersion},
                   {"task", predictions.task()},
                   {"target", predictions.target},
                   {"rows", predictions.size()}});
    if (!predictions.isRegression())
        report["classes"] = predictions.classes;
    fs::create_directories(folder);
    writeFile(folder / kEvaluationFile, jsonText(report) + "\n");

    std::vector<OutputColumn> columns{{"row", predictions.rows},
                                      valueColumn("actual", predictions.actual, predictions.classes),
                                      valueColumn("prediction", predictions.predicted, predictions.classes)};
    if (predictions.isLanguage)
        columns = {{"row", predictions.rows},
                   {"actual", predictions.expected},
                   {"prediction", predictions.answers},
                   {"loss", predictions.predicted},
                   {"tokens", predictions.tokens}};
    for (std::size_t label = 0; label < predictions.knownClasses && !predictions.probabilities.empty();
         ++label) {
        columns.push_back({"probability_" + predictions.classes[label],
                           columnOf(predictions.probabilities, predictions.knownClasses, label)});
    }
    ParquetWriter writer(folder / kPredictionsFile);
    writer.append(columns);
    writer.close();
}

Predictions readPredictions(const fs::path& folder)
{
    const Json report = parseJson(readFile(folder / kEvaluationFile), kEvaluationFile);
    if (member(report, "version") != kEvaluationVersion)
        throw badInput("This version of Trainyard cannot read the rows of this evaluation.");
    Predictions predictions{report.at("target"), report.value("classes", Strings())};
    predictions.isLanguage = report.at("task") == "language";
    const JobInput file{folder / kPredictionsFile, {}, kPredictionsFile};
    const auto graded =
        static_cast<std::size_t>(std::ranges::count_if(readHeader(file).columns(), [](const auto& column) {
            return column.name.starts_with("probability_");
        }));
    predictions.knownClasses = graded > 0                      ? graded
                               : report.at("task") == "binary" ? 2
                                                               : predictions.classes.size();

    forEachBatch(file, [&](const RowBatch& rows) {
        const std::size_t first = predictions.size();
        for (const double row : rows.numbers("row"))
            predictions.rows.push_back(static_cast<std::int64_t>(row));
        if (predictions.isLanguage) {
            appendGrades(rows, predictions);
            return;
        }
        appendValues(rows, "actual", predictions.classes, predictions.actual);
        appendValues(rows, "prediction", predictions.classes, predictions.predicted);
        predictions.probabilities.resize(predictions.size() * graded);
        for (std::size_t label = 0; label < graded; ++label) {
            std::size_t place = first;
            for (const double probability : rows.numbers("probability_" + predictions.classes.at(label)))
                predictions.probabilities[place++ * graded + label] = probability;
        }
    });
    return predictions;
}

void writeEvaluation(const WorkerJob& job, const JobInput& table, const Predictions& predictions, Json report)
{
    const auto metrics = predictions.isRegression() ? metricsWithoutClasses(predictions)
                                                    : describeClasses(predictions, report);
    if (predictions.isBinary()) {
        report["positive"] = predictions.classes[1];
        logPositiveClass({predictions.classes[0], predictions.classes[1]});
    }
    MetricLine line;
    for (const auto& [name, value] : metrics) {
        report["metrics"][name] = encodeNumber(value);
        if (!report.contains("folds"))
            line.values.emplace_back(name, value);
        const Json& spread = member(member(member(report, "folds"), "metrics"), name);
        logLine(phrase("%1 = %2%3", name, roundedText(value),
                       spread.is_null()
                           ? ""
                           : phrase(" (folds: %1 ± %2)", roundedText(decodeNumber(spread.at("mean")), 4),
                                    roundedText(decodeNumber(spread.at("std")), 2))));
    }
    if (job.inputs.contains("model"))
        report["model"] = job.inputs.at("model").digest;
    report["table"] = table.digest;
    const Predictions unseen = scoreUnseenRows(job, table, predictions, report);
    if (const auto beats = beatsGuessing(unseen.size() < kLeastRowsToCompare ? predictions : unseen))
        report["beats_guessing"] = *beats;
    writePredictions(job.outputs.at("evaluation"), predictions, std::move(report));
    if (!line.values.empty())
        MetricWriter().write(line);
}

} // namespace trainyard
