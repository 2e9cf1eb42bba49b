#include "workers/serving/labelled_rows.h"

#include "protocol/capped_log.h"
#include "workers/serving/answers.h"

#include <cmath>
#include <set>

namespace trainyard {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LabelledRow, id, row, time, labelled, model, instance, prediction, label)

namespace {

constexpr int kLabelledRowVersion = 1;

// For a user's own server: those that occur, with the positive one of two second.
Strings classesSeenIn(const Strings& labels, const std::vector<std::vector<Json>>& answers)
{
    std::map<std::string, std::string> byKey;
    std::map<std::string, std::int64_t> counts;
    for (const auto& version : answers) {
        for (const auto& answer : version)
            byKey.emplace(spellingKey(plainText(answerIn(answer))), plainText(answerIn(answer)));
    }
    for (const auto& label : labels)
        ++counts[byKey.emplace(spellingKey(label), label).first->second];
    Strings classes;
    for (const auto& [key, name] : byKey)
        classes.push_back(name);
    if (classes.size() == 2 && positiveOf(classes, {counts[classes[0]], counts[classes[1]]}) == 0)
        std::swap(classes[0], classes[1]);
    return classes;
}

bool addClasses(Predictions& predictions, const Categories& known, const std::string& label,
                const Json& answer)
{
    const auto actual = known.find(label);
    const auto predicted = known.find(plainText(answerIn(answer)));
    if (!actual || !predicted)
        return false;
    predictions.actual.push_back(static_cast<double>(*actual));
    predictions.predicted.push_back(static_cast<double>(*predicted));
    for (const auto& name : predictions.classes) {
        if (const Json& probability = member(member(answer, "probabilities"), name); probability.is_number())
            predictions.probabilities.push_back(probability);
    }
    return true;
}

bool addQuantities(Predictions& predictions, const std::string& label, const Json& answer)
{
    predictions.actual.push_back(parseNumber(label).value_or(NAN));
    predictions.predicted.push_back(parseNumber(plainText(answerIn(answer))).value_or(NAN));
    return std::isfinite(predictions.actual.back() - predictions.predicted.back());
}

} // namespace

std::vector<LabelledRow> readLabelledRows(const EndpointConfig& config)
{
    std::map<std::tuple<double, std::string, std::size_t>, LabelledRow> latest;
    CappedLog(fs::path(config.folder) / kLabelledRowsFile).forEach([&](const Json& entry) {
        if (member(entry, "version") != kLabelledRowVersion)
            return;
        auto row = entry.get<LabelledRow>();
        latest[{row.time, row.id, row.row}] = std::move(row);
    });
    std::vector<LabelledRow> rows;
    rows.reserve(latest.size());
    for (auto& [key, row] : latest)
        rows.push_back(std::move(row));
    return rows;
}

void appendLabelledRows(const EndpointConfig& config, const std::vector<LabelledRow>& rows)
{
    std::string lines;
    for (const auto& row : rows) {
        Json entry = row;
        entry["version"] = kLabelledRowVersion;
        lines += jsonText(entry) + "\n";
    }
    // Room for the labels of a whole request log in each half.
    const double cap = 8 * std::max(config.setting<double>("log_megabytes"), 100.0) * 1e6;
    if (static_cast<double>(lines.size()) > cap / 2)
        throw badInput("These are more labels than there is room for. Send those of recent requests.");
    if (!lines.empty())
        CappedLog(fs::path(config.folder) / kLabelledRowsFile).append(lines, cap);
}

std::vector<Predictions> predictionsOf(const EndpointConfig& config, const Strings& labels,
                                       const std::vector<std::vector<Json>>& answers)
{
    constexpr std::size_t kMostClasses = 1000;
    const auto isFraction = [](const Json& answer) { return answerIn(answer).is_number_float(); };
    const Strings classes = !config.contract.is_null() ? config.contract.at("classes").get<Strings>()
                            : std::ranges::any_of(answers.at(0), isFraction) ? Strings()
                                                                             : classesSeenIn(labels, answers);
    if (classes.size() > kMostClasses)
        return {};
    const Categories known(classes);
    std::vector<Predictions> versions(answers.size(), {{}, classes, classes.size()});
    for (std::size_t row = 0; row < labels.size(); ++row) {
        // A row counts for all the versions or for none.
        std::vector<Predictions> one(answers.size(), {{}, classes, classes.size()});
        bool usable = true;
        for (std::size_t version = 0; version < answers.size() && usable; ++version)
            usable = classes.empty() ? addQuantities(one[version], labels[row], answers[version][row])
                                     : addClasses(one[version], known, labels[row], answers[version][row]);
        for (std::size_t version = 0; version < answers.size() && usable; ++version) {
            Predictions& all = versions[version];
            all.rows.push_back(static_cast<std::int64_t>(row));
            all.actual.push_back(one[version].actual.at(0));
            all.predicted.push_back(one[version].predicted.at(0));
            std::ranges::copy(one[version].probabilities, std::back_inserter(all.probabilities));
        }
    }
    for (auto& version : versions) {
        if (version.probabilities.size() != version.size() * classes.size())
            version.probabilities.clear();
    }
    return versions.front().size() == 0 ? std::vector<Predictions>() : versions;
}

std::string usualMetricOf(const std::vector<Predictions>& versions)
{
    const bool graded =
        std::ranges::none_of(versions, [](const auto& one) { return one.probabilities.empty(); });
    return versions.front().isRegression()         ? "rmse"
           : versions.front().isBinary() && graded ? "roc_auc"
                                                   : "accuracy";
}

} // namespace trainyard
