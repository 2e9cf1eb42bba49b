#include "workers/evaluation/shared_rows.h"

#include "workers/evaluation/evaluation_files.h"
#include "workers/evaluation/scoring.h"
#include "workers/evaluation/training_rows.h"
#include "workers/runtimes/prepared_tables.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace trainyard {
namespace {

// One version's predictions, and where their rows are in the comparison's table.
struct Placed {
    Predictions predictions;
    std::string table;
    std::map<std::int64_t, std::size_t> placeOfRow;
    bool byOrderAlone = false;
    bool outOfFold = false; // the models that made them had not seen their rows
};

Placed placedAsTheyAre(Predictions predictions)
{
    Placed placed{std::move(predictions), "table"};
    for (std::size_t place = 0; place < placed.predictions.size(); ++place)
        placed.placeOfRow.emplace(placed.predictions.rows[place], place);
    return placed;
}

std::string actualText(const Predictions& predictions, std::size_t place)
{
    return predictions.isRegression() ? roundedText(predictions.actual[place])
                                      : predictions.classes[predictions.actualClass(place)];
}

class RowFinder {
public:
    explicit RowFinder(const WorkerJob& job) : m_job(job), m_versions(job.option("versions"))
    {
        for (const auto& version : m_versions) {
            for (const auto& evaluation : version.at("evaluations")) {
                for (const auto& column : member(evaluation, "prediction_columns"))
                    m_shared.predictionColumns.push_back(column);
            }
        }
    }

    SharedRows find()
    {
        std::vector<Placed> placed;
        placed.reserve(m_versions.size());
        for (std::size_t version = 0; version < m_versions.size(); ++version)
            placed.push_back(place(version));
        for (const auto& [row, unused] : placed.front().placeOfRow) {
            if (std::ranges::all_of(
                    placed, [&, row = row](const Placed& one) { return one.placeOfRow.contains(row); }))
                m_shared.rows.push_back(row);
        }
        for (std::size_t version = 0; version < placed.size(); ++version) {
            if (!isChosen() &&
                placed[version].predictions.size() + placed[0].predictions.size() != 2 * m_shared.rows.size())
                return {phrase("%1 and %2 were evaluated on different rows", nameOf(0),
                               nameOf(firstMisfit(placed)))};
            keep(version, placed[version]);
        }
        noteRowsWithoutPredictions(placed);
        shareClasses(m_shared.versions);
        if (const std::string fault = disagreement(); !fault.empty()) {
            if (isChosen())
                throw badInput(fault + ".");
            return {fault};
        }
        shareTokenCounts();
        leaveOutTrainingRows(placed);
        return std::move(m_shared);
    }

private:
    // Whether the table was asked for, rather than being the one that the versions were evaluated on.
    bool isChosen() const { return m_job.option("chosen") == true; }
    std::string nameOf(std::size_t version) const { return m_versions[version].at("reference"); }

    static std::size_t firstMisfit(const std::vector<Placed>& placed)
    {
        const auto misfit = std::ranges::find_if(placed, [&](const Placed& one) {
            return one.predictions.size() != one.placeOfRow.size() ||
                   !std::ranges::equal(std::views::keys(one.placeOfRow),
                                       std::views::keys(placed[0].placeOfRow));
        });
        return std::clamp<std::size_t>(static_cast<std::size_t>(misfit - placed.begin()), 1,
                                       placed.size() - 1);
    }

    Placed place(std::size_t version) const
    {
        const std::string prefix = portPrefix(version);
        const Json& evaluations = m_versions[version].at("evaluations");
        for (std::size_t number = 0; number < evaluations.size(); ++number) {
            if (evaluations[number].at("table") != m_job.option("table"))
                continue;
            Placed placed = placedAsTheyAre(
                readPredictions(m_job.inputs.at(phrase("%1evaluation.%2", prefix, number)).path));
            placed.outOfFold = isOutOfFold(version, number);
            return placed;
        }
        // The model itself has trained on these rows, so only those predictions can judge it there.
        for (std::size_t number = 0; number < evaluations.size(); ++number) {
            constexpr double kNearlyAll = 0.9;
            if (!isOutOfFold(version, number))
                continue;
            Placed placed = placeByContent(version, number);
            if (!placed.placeOfRow.empty() &&
                static_cast<double>(placed.placeOfRow.size()) >=
                    kNearlyAll * static_cast<double>(countRows(m_job.inputs.at("table"))))
                return placed;
        }
        std::string fault = "Trainyard cannot run it, and none of its evaluations has them. Attach its "
                            "predictions for them with `trainyard models evaluate`.";
        if (isChosen() && m_job.inputs.contains(prefix + "model") && m_job.inputs.contains("table")) {
            try {
                return placedAsTheyAre(scoreAnew(prefix));
            } catch (const Error& error) {
                // It may have been evaluated on these rows with columns that this table lacks.
                fault = error.what();
            }
        }
        Placed best;
        for (std::size_t number = 0; number < evaluations.size(); ++number) {
            if (Placed one = placeByContent(version, number); one.placeOfRow.size() > best.placeOfRow.size())
                best = std::move(one);
        }
        if (isChosen() && best.placeOfRow.empty())
            throw badInput(phrase("%1 cannot be scored on these rows: %2", nameOf(version), fault));
        return best;
    }

    Predictions scoreAnew(const std::string& prefix) const
    {
        const JobInput& table = m_job.inputs.at("table");
        Predictor predictor(modelForTable(m_job.inputs.at(prefix + "model").path, table), m_job.threads);
        if (predictor.manifest().isBuiltIn())
            requireSameColumns(predictor.manifest(), table);
        const bool knowsTarget = !predictor.target().name.empty();
        if (!knowsTarget)
            predictor.nameTarget(m_job.text("target").empty() ? guessTarget(predictor, table)
                                                              : m_job.text("target"));
        if (!predictor.manifest().isBuiltIn() && m_job.inputs.contains(prefix + "table.0"))
            requireSameAnswers(predictor, m_job.inputs.at(prefix + "table.0"),
                               readPredictions(m_job.inputs.at(prefix + "evaluation.0").path));
        Predictions predictions = scoreTable(predictor, table);
        if (!knowsTarget)
            choosePositive(predictions, m_job.text("positive"));
        return predictions;
    }

    bool isOutOfFold(std::size_t version, std::size_t number) const
    {
        return member(m_versions[version].at("evaluations")[number], "out_of_fold") == true;
    }

    Placed placeByContent(std::size_t version, std::size_t number) const
    {
        const std::string prefix = portPrefix(version);
        const std::string port = phrase("%1table.%2", prefix, number);
        if (!m_job.inputs.contains(port) || !m_job.inputs.contains("table"))
            return {};
        Placed placed{readPredictions(m_job.inputs.at(phrase("%1evaluation.%2", prefix, number)).path), port};
        Strings columns = sharedColumns(m_job.inputs.at(port), m_job.inputs.at("table"));
        std::erase_if(columns, [&](const auto& name) { return contains(m_shared.predictionColumns, name); });
        const Derivations own = readDerivations(m_job.inputs.at(port));
        const Derivations other = readDerivations(m_job.inputs.at("table"));
        std::erase_if(columns, [&](const auto& name) { return own.sqlOf(name) != other.sqlOf(name); });
        placed.outOfFold = isOutOfFold(version, number);
        placed.byOrderAlone = columns.empty() || columns == Strings{placed.predictions.target};
        const auto matches = matchRows(m_job.inputs.at(port), m_job.inputs.at("table"), columns);
        for (std::size_t place = 0; place < placed.predictions.size(); ++place) {
            if (const auto row = matches.at(static_cast<std::size_t>(placed.predictions.rows[place]));
                row != kNoRow)
                placed.placeOfRow.emplace(row, place);
        }
        return placed;
    }

    void keep(std::size_t version, const Placed& placed)
    {
        Places places;
        for (const std::int64_t row : m_shared.rows)
            places.push_back(placed.placeOfRow.at(row));
        m_shared.versions.push_back(placed.predictions.subset(places));
        m_shared.tables.push_back(placed.table);
        if (placed.byOrderAlone)
            m_shared.notes.push_back(
                phrase("The rows of %1 are taken to be the same because their labels are: "
                       "the tables have no other column in common.",
                       nameOf(version)));
        if (placed.predictions.isBinary() && m_shared.versions[0].isBinary() &&
            Categories(m_shared.versions[0].classes).find(placed.predictions.classes[0]) == 1U)
            m_shared.notes.push_back(
                phrase("The positive class is '%1', as for %2, although %3 has the other.",
                       placed.predictions.classes[0], nameOf(0), nameOf(version)));
    }

    void noteRowsWithoutPredictions(const std::vector<Placed>& placed)
    {
        std::size_t most = 0;
        for (const auto& one : placed)
            most = std::max(most, one.placeOfRow.size());
        if (most > m_shared.rows.size())
            m_shared.notes.push_back(
                phrase("%1 rows are left out because not every version has a prediction for them.",
                       most - m_shared.rows.size()));
    }

    // A model with shorter tokens has a lower loss for each, so all losses are divided by the baseline's
    // counts.
    void shareTokenCounts()
    {
        const Numbers shared = m_shared.versions.front().tokens;
        for (auto& version : m_shared.versions) {
            for (std::size_t place = 0; place < shared.size(); ++place)
                version.predicted[place] *= version.tokens[place] / shared[place];
            version.tokens = shared;
        }
    }

    std::string disagreement() const
    {
        const Predictions& baseline = m_shared.versions.front();
        // One table may hold in single precision what another has in double.
        const double slack = baseline.isRegression() ? 1e-6 : 0;
        for (std::size_t version = 1; version < m_shared.versions.size(); ++version) {
            const Predictions& other = m_shared.versions[version];
            for (std::size_t place = 0; place < other.size(); ++place) {
                if (std::abs(other.actual[place] - baseline.actual[place]) >
                    slack * std::abs(baseline.actual[place]))
                    return phrase(
                        "%1 and %2 were evaluated on different rows or targets: in row %3 the true value "
                        "is '%4' for one and '%5' for the other",
                        nameOf(0), nameOf(version), m_shared.rows[place] + 1,
                        shortened(actualText(baseline, place)), shortened(actualText(other, place)));
            }
        }
        return {};
    }

    // By place; nothing if it cannot be told.
    std::optional<std::vector<bool>> trainedOn(std::size_t version) const
    {
        const TrainingSet training = trainingSetOf(m_job, portPrefix(version));
        for (const auto& [port, rows] :
             {std::pair(m_shared.tables[version], &m_shared.versions[version].rows),
              std::pair(std::string("table"), &m_shared.rows)}) {
            if (!m_job.inputs.contains(port))
                continue;
            if (const auto found =
                    findTrainingRows(m_job.inputs.at(port), m_shared.versions[version].target, training))
                return picked(*found, Places(rows->begin(), rows->end()));
        }
        return std::nullopt;
    }

    void leaveOutTrainingRows(const std::vector<Placed>& placed)
    {
        const bool keepsAll = m_job.option("keep_trained") == true;
        Places fresh = allPlaces(m_shared.rows.size());
        for (std::size_t version = 0; version < m_versions.size(); ++version) {
            if (placed[version].outOfFold) {
                m_shared.trainedOn.push_back(0);
                m_shared.notes.push_back(phrase(
                    "%1 is judged by its cross-validation: each row was predicted by a model that had not "
                    "seen it.",
                    nameOf(version)));
                continue;
            }
            const auto trained = trainedOn(version);
            if (!trained) {
                m_shared.trainedOn.push_back(nullptr);
                if (member(m_versions[version], "is_base") == true)
                    continue;
                m_shared.notes.push_back(phrase(
                    "Whether %1 trained on any of these rows could not be checked: %2.", nameOf(version),
                    m_job.inputs.contains(portPrefix(version) + "training.0")
                        ? "they have too few columns in common with its training data"
                        : "this workspace does not know its training data"));
                continue;
            }
            const auto count = std::ranges::count(*trained, true);
            m_shared.trainedOn.push_back(count);
            if (count > 0)
                m_shared.notes.push_back(phrase("%1 trained on %2 of the %3 rows, which %4.", nameOf(version),
                                                count, trained->size(),
                                                keepsAll ? "flatters it" : "are left out"));
            std::erase_if(fresh, [&](std::size_t place) { return !keepsAll && (*trained)[place]; });
        }
        m_shared.leftOut = m_shared.rows.size() - fresh.size();
        m_shared.rows = picked(m_shared.rows, fresh);
        for (auto& version : m_shared.versions)
            version = version.subset(fresh);
    }

    const WorkerJob& m_job;
    const Json& m_versions;
    SharedRows m_shared;
};

} // namespace

std::string portPrefix(std::size_t version)
{
    return phrase("%1.", version);
}

SharedRows findSharedRows(const WorkerJob& job)
{
    return RowFinder(job).find();
}

} // namespace trainyard
