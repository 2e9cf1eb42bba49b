#include "models/evaluation_files.h"
#include "models/scores.h"
#include "models/steps.h"
#include "models/suspect_columns.h"

#include <algorithm>
#include <cmath>

namespace trainyard {
namespace {

double classIndex(Predictions& predictions, const std::string& label)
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
Numbers actualValues(Predictions& predictions, const RowBatch& rows)
{
    rows.requireColumn(predictions.target, "an evaluation");
    if (predictions.isRegression())
        return rows.numbers(predictions.target);
    Numbers indices;
    for (const auto& label : rows.labels(predictions.target))
        indices.push_back(label ? classIndex(predictions, *label) : std::nan(""));
    return indices;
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

Predictions scoreTable(const Predictor& predictor, const JobInput& table)
{
    const Target& target = predictor.target();
    Predictions predictions{target.name, target.classes, target.classes.size()};
    Numbers outputs;
    std::int64_t seen = 0;
    forEachBatch(table, [&](const RowBatch& rows) {
        const Numbers actual = actualValues(predictions, rows);
        const Numbers predicted = predictor.predict(rows);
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
    if (const auto skipped = seen - std::ssize(predictions.rows); skipped > 0)
        logWarning(phrase("%1 of the %2 rows have no target and are left out.", skipped, seen));
    setOutputs(predictions, std::move(outputs));
    return predictions;
}

void evaluateModel(const WorkerJob& job)
{
    const JobInput& table = job.inputs.at("table");
    const Predictor predictor(job.inputs.at("model").path, job.threads);
    const Predictions predictions = scoreTable(predictor, table);
    if (!predictions.isRegression()) {
        std::vector<std::int64_t> counts(predictions.classes.size());
        for (const double actual : predictions.actual)
            ++counts[static_cast<std::size_t>(actual)];
        warnOfAbsentClasses(predictor.target(), counts, "test");
    }
    writeEvaluation(job, table, predictions);
}

} // namespace trainyard
