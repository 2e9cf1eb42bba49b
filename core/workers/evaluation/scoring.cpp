#include "workers/evaluation/scoring.h"

#include "workers/evaluation/row_identity.h"
#include "workers/runtimes/prepared_tables.h"
#include "workers/runtimes/target.h"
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

Predictions gradeTable(const Predictor& predictor, const JobInput& table)
{
    Predictions predictions{.target = predictor.target().name, .isLanguage = true};
    std::int64_t seen = 0;
    forEachBatch(
        table,
        [&](const RowBatch& rows) {
            rows.requireColumn(predictions.target, "an evaluation");
            for (const auto& answer : rows.labels(predictions.target)) {
                if (!trimmed(answer.value_or("")).empty())
                    predictions.rows.push_back(seen);
                ++seen;
            }
        },
        predictions.target);
    for (Grade& grade : predictions.rows.empty() ? std::vector<Grade>()
                                                 : predictor.grade(readRows(table, predictions.rows))) {
        predictions.actual.push_back(0);
        predictions.predicted.push_back(grade.loss);
        predictions.tokens.push_back(grade.tokens);
        predictions.expected.push_back(std::move(grade.expected));
        predictions.answers.push_back(std::move(grade.answer));
    }
    return predictions;
}

// For a model that gives only answers of its own: the table's classes.
Strings classesIn(const JobInput& table, const std::string& column)
{
    return fitTarget(table, {.with = {{"target", column}, {"task", "multiclass"}}}).classes;
}

Predictions predictLabelled(const Predictor& predictor, const JobInput& table, Surprises* surprises)
{
    Target target = predictor.target();
    if (target.classes.empty() && !target.isRegression())
        target.classes = classesIn(table, target.name);
    const ValueCodec codec(target.asFeature());
    Predictions predictions{target.name, target.classes, target.classes.size()};
    Scores outputs;
    std::int64_t seen = 0;
    forEachBatch(table, [&](const RowBatch& rows) {
        const Numbers actual = actualValues(predictions, codec, rows);
        Scores predicted = predictor.predict(rows, surprises);
        for (std::size_t row = 0; row < rows.size(); ++row, ++seen) {
            if (!std::isfinite(actual[row]))
                continue;
            predictions.rows.push_back(seen);
            predictions.actual.push_back(actual[row]);
            if (predicted.answers.empty())
                std::copy_n(&predicted.numbers[row * target.width()], target.width(),
                            std::back_inserter(outputs.numbers));
            else
                outputs.answers.push_back(std::move(predicted.answers[row]));
        }
    });
    if (!target.isRegression() && !predictions.rows.empty() &&
        std::ranges::min(predictions.actual) >= static_cast<double>(target.width()))
        throw badInput(
            phrase("The rows and the model have no class in common: '%1' has values such as '%2', and the "
                   "model knows %3.",
                   target.name, shortened(predictions.classes.back()), shortened(join(target.classes), 200)));
    setOutputs(predictions, std::move(outputs));
    return predictions;
}

} // namespace

void setOutputs(Predictions& predictions, Scores outputs)
{
    if (predictions.isRegression()) {
        predictions.predicted = std::move(outputs.numbers);
    } else if (outputs.answers.empty()) {
        const Places likeliest = likeliestClasses(outputs.numbers, predictions.knownClasses);
        predictions.predicted.assign(likeliest.begin(), likeliest.end());
        predictions.probabilities = std::move(outputs.numbers);
    }
    const Categories known(predictions.classes);
    std::size_t strange = 0;
    for (const auto& answer : outputs.answers) {
        const auto label = known.find(plainText(answer));
        if (answer.is_structured() || (!label && ++strange == outputs.answers.size()))
            throw badInput(phrase("The model's answers, such as %1, are not classes of '%2'.",
                                  shortened(jsonText(answer)), predictions.target));
        predictions.predicted.push_back(label ? static_cast<double>(*label)
                                              : unknownClassIndex(predictions, plainText(answer)));
    }
}

Predictions scoreTable(const Predictor& predictor, const JobInput& table, Surprises* surprises)
{
    requireSameTarget(predictor.manifest(), table);
    Predictions predictions = predictor.target().output == Target::Output::Language
                                  ? gradeTable(predictor, table)
                                  : predictLabelled(predictor, table, surprises);
    if (predictions.rows.empty())
        throw badInput(phrase("No row of the table has a value for '%1', so there is nothing to score.",
                              predictions.target));
    if (const std::size_t rows = countRows(table); rows > predictions.size())
        logWarning(
            phrase("%1 of the %2 rows have no target and are left out.", rows - predictions.size(), rows));
    return predictions;
}

void choosePositive(Predictions& predictions, const std::string& named)
{
    if (!predictions.isBinary())
        return;
    const Strings classes{predictions.classes[0], predictions.classes[1]};
    const std::array counts{std::ranges::count(predictions.actual, 0),
                            std::ranges::count(predictions.actual, 1)};
    if (Categories(classes).find(named).value_or(positiveOf(classes, counts)) == 1)
        return;
    std::vector<Predictions> swapped{{.classes = {classes[1], classes[0]}, .knownClasses = 2},
                                     std::move(predictions)};
    shareClasses(swapped);
    predictions = std::move(swapped[1]);
}

std::string guessTarget(const Predictor& predictor, const JobInput& table)
{
    const RowBatch rows = readSample(table);
    const Target& target = predictor.target();
    const Categories classes(target.classes);
    Strings read;
    for (const auto& feature : predictor.manifest().features)
        read.push_back(lowered(feature.name));
    Strings fitting;
    for (const auto& [name, type] : rows.columns()) {
        if (type.empty() || type == "bytes" || contains(read, lowered(name)) ||
            contains(read, lowered(replaced(name, " ", "_"))))
            continue;
        const auto isClass = [&](const auto& label) { return !label || classes.find(*label); };
        if (target.classes.empty() ? !target.isRegression() || type == "number" || type == "integer"
                                   : std::ranges::all_of(rows.labels(name), isClass))
            fitting.push_back(name);
    }
    if (fitting.size() != 1)
        throw badInput(phrase("The model does not say which column it predicts. Name that with `target`%1.",
                              fitting.empty() ? "" : ", such as one of: " + shortened(join(fitting), 200)));
    logLine(phrase("The target is taken to be '%1'.", fitting.front()));
    return fitting.front();
}

void requireSameAnswers(const Predictor& predictor, const JobInput& table, const Predictions& stored)
{
    constexpr std::size_t kRowsChecked = 200;
    if (predictor.manifest().isBuiltIn() || predictor.manifest().kind == ModelKind::Prepared ||
        stored.isLanguage)
        return;
    Places places = samplePlaces(stored.size(), kRowsChecked);
    std::ranges::sort(places, {}, [&](std::size_t place) { return stored.rows[place]; });
    const Predictions sample = stored.subset(places);
    std::vector<Predictions> both{sample, sample};
    if (const Strings& classes = predictor.target().classes;
        !classes.empty() || predictor.target().isRegression())
        both[1] = {sample.target, classes, classes.size(), sample.rows, Numbers(sample.size())};
    both[1].predicted = both[1].probabilities = {};
    setOutputs(both[1], predictor.predict(readRows(table, sample.rows)));
    shareClasses(both);
    const bool areGraded = !both[0].probabilities.empty() && !both[1].probabilities.empty();
    const auto values = areGraded ? &Predictions::probabilities : &Predictions::predicted;
    if (!std::ranges::equal(both[0].*values, both[1].*values, [&](double one, double other) {
            return std::abs(one - other) <= 0.01 * (areGraded ? 1 : std::abs(one)) + 1e-6;
        }))
        throw badInput(
            "on its own test rows it gives other answers than its evaluation has, so its columns seem "
            "to be prepared outside the model.");
}

} // namespace trainyard
