#include "workers/evaluation/evaluation_files.h"
#include "workers/evaluation/scoring.h"
#include "workers/evaluation/steps.h"
#include "workers/evaluation/training_rows.h"
#include "workers/statistics/moments.h"
#include "workers/statistics/scores.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace trainyard {
namespace {

constexpr std::string_view kProbabilityPrefix = "probability_";
constexpr std::size_t kMostClasses = 1000;

// Frameworks write one class as 1 and 1.0, or as True and true.
std::string classSpelling(const std::string& text)
{
    const auto number = parseNumber(text);
    if (number && std::isfinite(*number) && text.find_first_of(".e") != std::string::npos)
        return numberText(*number + 0.0);
    return lowered(text) == "true" || lowered(text) == "false" ? lowered(text) : text;
}

bool isNumeric(const TableColumn& column)
{
    return column.type == "integer" || column.type == "number";
}

bool areWhole(const Numbers& values)
{
    return std::ranges::none_of(values, [](double value) { return value > std::floor(value); });
}

class PredictionTable {
public:
    explicit PredictionTable(const WorkerJob& job)
        : m_job(job),
          m_file(job.inputs.at("predictions")),
          m_table(job.inputs.contains("table") ? job.inputs.at("table") : m_file),
          m_header(readHeader(m_file))
    {
        findLabels();
        findOutputs();
    }

    void evaluate()
    {
        Predictions all{m_label.name};
        if (isRegression())
            readQuantities(all);
        else
            readClasses(all);
        Places labelled = allPlaces(all.actual.size());
        all.rows.assign(labelled.begin(), labelled.end());
        std::erase_if(labelled, [&](std::size_t row) { return !std::isfinite(all.actual[row]); });
        if (labelled.size() < all.size())
            logWarning(phrase("%1 of the %2 rows have no label and are left out.",
                              all.size() - labelled.size(), all.size()));
        Strings outputs = m_probabilities;
        if (m_prediction)
            outputs.push_back(m_prediction->name);
        writeEvaluation(m_job, m_table, all.subset(labelled), {{"prediction_columns", outputs}});
    }

private:
    Labels classesIn(const JobInput& file, const std::string& column) const
    {
        Labels labels = readLabels(file, column);
        for (auto& label : labels) {
            if (label)
                label = spelt(*label);
        }
        return labels;
    }

    // As the labels have it, once those are read.
    std::string spelt(const std::string& name) const
    {
        const auto place = m_spellings.find(name);
        return place ? m_classes[*place] : classSpelling(name);
    }

    void findLabels()
    {
        const RowBatch rows = readHeader(m_table);
        std::string name = m_job.text("label");
        for (const auto* usual : {"actual", "label", "y_true", "target"}) {
            if (name.empty() && (m_header.findColumn(usual) || rows.findColumn(usual)))
                name = usual;
        }
        if (name.empty())
            throw badInput(
                phrase("Set `label` to the column of %1 that has the true values.", m_table.label));
        const bool inTable = rows.findColumn(name).has_value();
        m_labelled = inTable || !m_header.findColumn(name) ? &m_table : &m_file;
        m_label = readHeader(*m_labelled).requireColumn(name, "`label`");
        m_labels = classesIn(*m_labelled, m_label.name);
        std::ranges::copy(distinct(m_labels), std::back_inserter(m_classes));
        m_spellings = Categories(m_classes.size() <= kMostClasses ? m_classes : Strings());
        if (m_classes.empty())
            throw badInput(
                phrase("No row has a value for '%1', so there is nothing to score.", m_label.name));

        const auto predicted = countRows(m_file);
        if (const auto given = countRows(m_table); given != predicted)
            throw badInput(
                phrase("%1 has %2 rows and %3 has %4. There must be one prediction for each row, in the "
                       "same order.",
                       m_file.label, predicted, m_table.label, given));
        if (!inTable || !m_header.findColumn(name) || m_file.path == m_table.path)
            return;
        const auto ours = hashRows(m_file, {name});
        if (const auto differs = std::ranges::mismatch(ours, hashRows(m_table, {name})).in1;
            differs != ours.end())
            throw badInput(
                phrase("%1 and %2 have different values of '%3' in row %4. Their rows must be in the "
                       "same order.",
                       m_file.label, m_table.label, name, differs - ours.begin() + 1));
    }

    std::optional<TableColumn> outputColumn(const char* option, const Strings& usualNames) const
    {
        if (!m_job.text(option).empty())
            return m_header.requireColumn(m_job.text(option), phrase("`%1`", option));
        for (const auto& name : usualNames) {
            if (auto column = m_header.findColumn(name))
                return column;
        }
        return std::nullopt;
    }

    void findOutputs()
    {
        m_prediction = outputColumn("prediction", {"prediction", "predicted", "y_pred"});
        for (const auto& [name, type] : m_header.columns()) {
            if (m_job.text("probability").empty() && lowered(name).starts_with(kProbabilityPrefix)) {
                m_probabilities.push_back(name);
                m_gradedClasses.push_back(spelt(name.substr(kProbabilityPrefix.size())));
            }
        }
        if (const auto column = outputColumn("probability", {"probability"});
            column && m_probabilities.empty())
            m_probabilities = {column->name};
        if (m_probabilities.empty() && !m_prediction)
            throw badInput(phrase("%1 has no column `prediction`, `probability` or `probability_CLASS`. Set "
                                  "`prediction` or `probability` to the column that has the model's output.",
                                  m_file.label));
        // Fractions cannot be one of two classes, so they are the positive one's probability.
        if (m_probabilities.empty() && m_prediction && m_job.text("task") != "regression" &&
            isNumeric(*m_prediction) && distinct(m_labels).size() <= 2 &&
            !areWhole(readNumbers(m_file, m_prediction->name))) {
            m_probabilities = {m_prediction->name};
            m_prediction.reset();
        }
    }

    static std::set<std::string> distinct(const Labels& labels)
    {
        std::set<std::string> names;
        for (const auto& label : labels) {
            if (label)
                names.insert(*label);
        }
        return names;
    }

    bool isRegression() const
    {
        constexpr std::size_t kMaxGuessedClasses = 20;
        if (!m_job.text("task").empty())
            return m_job.text("task") == "regression";
        if (!m_probabilities.empty() || !m_prediction || !isNumeric(m_label) || !isNumeric(*m_prediction))
            return false;
        return distinct(m_labels).size() > kMaxGuessedClasses ||
               !areWhole(readNumbers(*m_labelled, m_label.name)) ||
               !areWhole(readNumbers(m_file, m_prediction->name));
    }

    Error badValue(const std::string& column, std::size_t row, std::string_view fault) const
    {
        return badInput(phrase("In row %1 of %2, '%3' %4.", row + 1, m_file.label, column, fault));
    }

    Numbers outputNumbers(const std::string& column) const
    {
        Numbers values = readNumbers(m_file, column);
        for (std::size_t row = 0; row < values.size(); ++row) {
            if (m_labels[row] && !std::isfinite(values[row]))
                throw badValue(column, row, "is missing or not finite");
        }
        return values;
    }

    void readQuantities(Predictions& all) const
    {
        if (!m_prediction)
            throw badInput("Regression needs `prediction`, the column with the predicted values.");
        all.actual = readNumbers(*m_labelled, m_label.name);
        all.predicted = outputNumbers(m_prediction->name);
    }

    void chooseClasses(Predictions& all, const Labels& predicted) const
    {
        std::set<std::string> seen = distinct(m_labels);
        seen.merge(distinct(predicted));
        std::set<std::string> known(m_gradedClasses.begin(), m_gradedClasses.end());
        if (known.size() < 2)
            known.insert(seen.begin(), seen.end());
        const bool oneSided = distinct(m_labels).size() == 1;
        if (known.size() == 1)
            known.insert(absentClass(*known.begin()));
        if (seen.size() > kMostClasses)
            throw badInput(phrase("There are more than %1 classes. For a quantity, set `task` to regression.",
                                  kMostClasses));
        all.classes.assign(known.begin(), known.end());
        if (std::ranges::all_of(known, [](const auto& name) { return parseNumber(name).has_value(); }))
            std::ranges::sort(all.classes, {}, [](const auto& name) { return parseNumber(name); });
        all.knownClasses = known.size();

        const std::string listed = shortened(join(all.classes), 200);
        const std::string positive = !m_job.text("positive").empty() ? spelt(m_job.text("positive"))
                                     : m_gradedClasses.size() == 1   ? m_gradedClasses[0]
                                                                     : "";
        if (known.size() > 2 &&
            (m_probabilities.size() == 1 || m_job.text("task") == "binary" || !positive.empty()))
            throw badInput(
                phrase("A binary model has two classes, but there are %1: %2.", known.size(), listed));
        if (!positive.empty() && !known.contains(positive))
            throw badInput(phrase("`positive` must be one of the classes: %1.", listed));
        if (known.size() == 2 &&
            (positive.empty() ? usualPositive(all.classes) == 0 : all.classes[0] == positive))
            std::swap(all.classes[0], all.classes[1]);

        const auto isKnown = [&](const auto& name) { return known.contains(name); };
        const auto labelled = distinct(m_labels);
        const auto answered = distinct(predicted);
        if (std::ranges::none_of(labelled, isKnown) ||
            (!answered.empty() && !(oneSided && known.size() == 2 && answered.size() == 1) &&
             std::ranges::none_of(answered, [&](const auto& name) { return labelled.contains(name); }))) {
            throw badInput(phrase(
                "The labels, such as '%1', and the predictions, such as '%2', have no class in common. "
                "They must spell the classes alike.",
                shortened(*labelled.begin()),
                shortened(answered.empty() ? all.classes[0] : *answered.begin())));
        }
        std::ranges::remove_copy_if(seen, std::back_inserter(all.classes), isKnown);
    }

    // A day's rows may well lack the rare class.
    std::string absentClass(const std::string& present) const
    {
        Strings candidates{spelt(m_job.text("positive")), spelt(m_job.text("earlier_positive"))};
        for (const auto& table : trainingSetOf(m_job, "").tables) {
            if (readHeader(table).findColumn(m_label.name))
                std::ranges::copy(distinct(classesIn(table, m_label.name)), std::back_inserter(candidates));
        }
        for (const auto& [one, other] : {std::pair("0", "1"), {"no", "yes"}, {"false", "true"}}) {
            if (lowered(present) == one || lowered(present) == other)
                candidates.emplace_back(lowered(present) == one ? other : one);
        }
        std::erase_if(candidates, [&](const std::string& name) { return name.empty() || name == present; });
        if (candidates.empty())
            throw badInput(
                phrase("The labels and predictions have only the class '%1'. Name the positive class in "
                       "`positive`, or give a column probability_CLASS for each class.",
                       present));
        return candidates.front();
    }

    // It must be the same in each evaluation of a model, so these rows' counts come last.
    std::size_t usualPositive(const Strings& classes) const
    {
        const Categories known(classes);
        if (const auto earlier = known.find(m_job.text("earlier_positive")))
            return *earlier;
        std::array<std::int64_t, 2> counts{};
        const auto count = [&](const Labels& labels) {
            for (const auto& label : labels) {
                if (const auto place = label ? known.find(*label) : std::nullopt)
                    ++counts.at(*place);
            }
        };
        for (const auto& table : trainingSetOf(m_job, "").tables) {
            if (readHeader(table).findColumn(m_label.name))
                count(readLabels(table, m_label.name));
        }
        if (counts[0] + counts[1] == 0)
            count(m_labels);
        return positiveOf(classes, counts);
    }

    // Of a lone column of probabilities. Some give the positive class's, and scikit-learn's habit is the one
    // that sorts last, so the predicted classes settle it, or else the labels.
    std::size_t gradedClass(const Predictions& all, const Labels& predicted) const
    {
        if (!m_gradedClasses.empty())
            return indexOf(all, m_gradedClasses[0]);
        const bool sortsLast = std::pair(parseNumber(all.classes[0]), all.classes[0]) <
                               std::pair(parseNumber(all.classes[1]), all.classes[1]);
        if (sortsLast || !m_job.text("positive").empty())
            return 1;
        const Labels& classes = m_prediction ? predicted : m_labels;
        const Numbers values = outputNumbers(m_probabilities[0]);
        std::array<Moments, 2> means;
        for (std::size_t row = 0; row < values.size(); ++row) {
            if (std::isfinite(values[row]))
                means.at(classes[row] == all.classes[1] ? 1 : 0).add(values[row]);
        }
        const auto meanOf = [](const Moments& moments) {
            return moments.count() == 0 ? 0.5 : moments.mean();
        };
        const std::size_t graded = meanOf(means[1]) >= meanOf(means[0]) ? 1 : 0;
        logLine(
            phrase("'%1' is taken for the probability of '%2'.", m_probabilities[0], all.classes[graded]));
        return graded;
    }

    Numbers readProbabilities(const Predictions& all, const Labels& predicted) const
    {
        // Probabilities that were saved as text have been rounded.
        constexpr double kSlack = 0.02;
        const std::size_t width = all.knownClasses;
        Numbers probabilities(m_labels.size() * width);
        for (std::size_t column = 0; column < m_probabilities.size(); ++column) {
            const std::size_t label = m_probabilities.size() == 1 ? gradedClass(all, predicted)
                                                                  : indexOf(all, m_gradedClasses[column]);
            const Numbers values = outputNumbers(m_probabilities[column]);
            for (std::size_t row = 0; row < values.size(); ++row) {
                if (values[row] < 0 || values[row] > 1)
                    throw badValue(m_probabilities[column], row,
                                   phrase("is %1, which is no probability", values[row]));
                probabilities[row * width + label] = values[row];
                if (m_probabilities.size() == 1)
                    probabilities[row * width + 1 - label] = 1 - values[row];
            }
        }
        for (std::size_t row = 0; row < m_labels.size(); ++row) {
            const double* first = &probabilities[row * width];
            if (const double sum = std::reduce(first, first + width);
                m_labels[row] && std::abs(sum - 1) > kSlack)
                throw badInput(phrase("In row %1 of %2, the probabilities add up to %3, not 1.", row + 1,
                                      m_file.label, roundedText(sum)));
        }
        return probabilities;
    }

    static std::size_t indexOf(const Predictions& all, const std::string& name)
    {
        return static_cast<std::size_t>(std::ranges::find(all.classes, name) - all.classes.begin());
    }

    void readClasses(Predictions& all) const
    {
        const Labels predicted = m_prediction ? classesIn(m_file, m_prediction->name) : Labels();
        chooseClasses(all, predicted);
        if (!m_probabilities.empty())
            setOutputs(all, {readProbabilities(all, predicted)});
        all.predicted.resize(m_labels.size());
        for (const auto& label : m_labels)
            all.actual.push_back(label ? static_cast<double>(indexOf(all, *label)) : std::nan(""));
        for (std::size_t row = 0; row < predicted.size() && m_prediction; ++row) {
            if (const auto& name = predicted[row])
                all.predicted[row] = static_cast<double>(indexOf(all, *name));
            else if (m_labels[row])
                throw badValue(m_prediction->name, row, "is missing");
        }
    }

    const WorkerJob& m_job;
    const JobInput& m_file;
    const JobInput& m_table;
    const JobInput* m_labelled = nullptr; // one of those two
    RowBatch m_header;
    TableColumn m_label;
    Labels m_labels;
    Strings m_classes; // those that they have
    Categories m_spellings;
    std::optional<TableColumn> m_prediction;
    Strings m_probabilities; // columns
    Strings m_gradedClasses; // the classes that their names give
};

} // namespace

void evaluatePredictions(const WorkerJob& job)
{
    PredictionTable(job).evaluate();
}

} // namespace trainyard
