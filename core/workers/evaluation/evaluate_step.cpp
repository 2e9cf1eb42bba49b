#include "workers/evaluation/evaluation_files.h"
#include "workers/evaluation/row_identity.h"
#include "workers/evaluation/steps.h"
#include "workers/runtimes/gpu.h"
#include "workers/runtimes/suspect_columns.h"
#include "workers/statistics/scores.h"

#include <algorithm>
#include <cmath>

namespace trainyard {
namespace {

double unknownClassIndex(Predictions& predictions, const std::string& label)
{
    constexpr std::size_t kMaxUnknownClasses = 100;
    Strings& classes = predictions.classes;
    const auto index = static_cast<std::size_t>(std::ranges::find(classes, label) - classes.begin());
    if (index == classes.size()) {
        if (index - predictions.knownClasses == kMaxUnknownClasses)
            throw badInput(phrase("'%1' has more than %2 classes that the model does not know.",
                                  predictions.target, kMaxUnknownClasses));
        logWarning(phrase("The model does not know the class '%1'; its rows count as errors.", label));
        classes.push_back(label);
    }
    return static_cast<double>(index);
}

// NaN where it is missing.
Numbers actualValues(Predictions& predictions, const ValueCodec& codec, const RowBatch& rows)
{
    rows.requireColumn(predictions.target, "an evaluation");
    Numbers actual = meaningsOf(codec, rows);
    if (predictions.isRegression() || !contains(actual, kUnseen))
        return actual;
    const Labels labels = rows.labels(predictions.target);
    for (std::size_t row = 0; row < actual.size(); ++row) {
        if (actual[row] == kUnseen)
            actual[row] = unknownClassIndex(predictions, std::string(trimmed(labels[row].value_or(""))));
    }
    return actual;
}

} // namespace

void setOutputs(Predictions& predictions, Numbers outputs)
{
    if (predictions.isRegression()) {
        predictions.predicted = std::move(outputs);
        return;
    }
    const Places likeliest = likeliestClasses(outputs, predictions.knownClasses);
    predictions.predicted.assign(likeliest.begin(), likeliest.end());
    predictions.probabilities = std::move(outputs);
}

Predictions scoreTable(const Predictor& predictor, const JobInput& table, Surprises* surprises)
{
    const Target& target = predictor.target();
    const ValueCodec codec(target.asFeature());
    Predictions predictions{target.name, target.classes, target.classes.size()};
    Numbers outputs;
    std::int64_t seen = 0;
    forEachBatch(table, [&](const RowBatch& rows) {
        const Numbers actual = actualValues(predictions, codec, rows);
        const Numbers predicted = predictor.predict(rows, surprises);
        for (std::size_t row = 0; row < rows.size(); ++row, ++seen) {
            if (!std::isfinite(actual[row]))
                continue;
            predictions.rows.push_back(seen);
            predictions.actual.push_back(actual[row]);
            std::copy_n(&predicted[row * target.width()], target.width(), std::back_inserter(outputs));
        }
    });
    if (predictions.rows.empty())
        throw badInput(
            phrase("No row of the table has a value for '%1', so there is nothing to score.", target.name));
    if (!target.isRegression() && std::ranges::min(predictions.actual) >= static_cast<double>(target.width()))
        throw badInput(
            phrase("The rows and the model have no class in common: '%1' has values such as '%2', and the "
                   "model knows %3.",
                   target.name, shortened(predictions.classes.back()), shortened(join(target.classes), 200)));
    if (const auto skipped = seen - std::ssize(predictions.rows); skipped > 0)
        logWarning(phrase("%1 of the %2 rows have no target and are left out.", skipped, seen));
    setOutputs(predictions, std::move(outputs));
    return predictions;
}

void evaluateModel(const WorkerJob& job)
{
    const JobInput& table = job.inputs.at("table");
    const Predictor predictor(job.inputs.at("model").path, job.threads, hasGpuGrant());
    Surprises surprises;
    const Predictions predictions = scoreTable(predictor, table, &surprises);
    // Any test rows have a few.
    constexpr double kAlarmingShare = 0.05;
    const auto rows = static_cast<std::int64_t>(countRows(table));
    const Strings alarming = surprises.sentences(rows, kAlarmingShare);
    for (const auto& sentence : surprises.sentences(rows))
        (contains(alarming, sentence) ? logWarning : logLine)(sentence);
    if (!predictions.isRegression()) {
        std::vector<std::int64_t> counts(predictions.classes.size());
        for (const double actual : predictions.actual)
            ++counts[static_cast<std::size_t>(actual)];
        warnOfAbsentClasses(predictor.target(), counts, "test");
    }
    writeEvaluation(job, table, predictions, {{"unseen", surprises.unseenCounts()}});
}

} // namespace trainyard
