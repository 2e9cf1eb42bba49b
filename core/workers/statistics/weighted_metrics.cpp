#include "workers/statistics/weighted_metrics.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

namespace trainyard {
namespace {

constexpr double kUndefined = std::numeric_limits<double>::quiet_NaN();

double ratioOrZero(double part, double whole)
{
    return whole == 0 ? 0 : part / whole;
}

bool hasNaN(const Numbers& values)
{
    return std::ranges::any_of(values, [](double value) { return std::isnan(value); });
}

} // namespace

struct WeightedMetrics::Values {
    double accuracy = kUndefined, precision = kUndefined, recall = kUndefined, f1 = kUndefined;
    double rocAuc = kUndefined, prAuc = kUndefined, logLoss = kUndefined;
    double rmse = kUndefined, mae = kUndefined, r2 = kUndefined, exactMatch = kUndefined;

    double named(const std::string& name) const
    {
        static const std::map<std::string, double Values::*> fields = {
            {"accuracy", &Values::accuracy}, {"precision", &Values::precision},
            {"recall", &Values::recall},     {"f1", &Values::f1},
            {"roc_auc", &Values::rocAuc},    {"pr_auc", &Values::prAuc},
            {"log_loss", &Values::logLoss},  {"rmse", &Values::rmse},
            {"mae", &Values::mae},           {"r2", &Values::r2},
            {"loss", &Values::mae},          {"exact_match", &Values::exactMatch}};
        return this->*fields.at(name);
    }
};

WeightedMetrics::WeightedMetrics(const Predictions& predictions, Strings names)
    : m_predictions(predictions), m_names(std::move(names)), m_diverged(hasNaN(predictions.probabilities))
{
    if (m_diverged || predictions.probabilities.empty())
        return;
    constexpr double kEpsilon = std::numeric_limits<double>::epsilon();
    for (std::size_t place = 0; place < predictions.size() && contains(m_names, "log_loss"); ++place) {
        const double probability = predictions.probability(place, predictions.actualClass(place));
        m_losses.push_back(-std::log(std::clamp(probability, kEpsilon, 1 - kEpsilon)));
    }
    if (!contains(m_names, "roc_auc") && !contains(m_names, "pr_auc"))
        return;
    for (std::size_t label = 0; label < predictions.classes.size(); ++label) {
        if (!predictions.isBinary() || label == 1)
            rank(label);
    }
}

void WeightedMetrics::rank(std::size_t label)
{
    const auto score = [&](std::size_t place) { return m_predictions.probability(place, label); };
    Places order = allPlaces(m_predictions.size());
    std::ranges::sort(order, std::greater(), score);
    auto& ranking = m_rankings.emplace_back();
    for (std::size_t i = 0; i < order.size(); ++i) {
        ranking.push_back({static_cast<std::uint32_t>(order[i]), m_predictions.actualClass(order[i]) == label,
                           i + 1 == order.size() || score(order[i + 1]) != score(order[i])});
    }
}

Numbers WeightedMetrics::operator()(const RowWeights& weights) const
{
    Values values;
    if (m_predictions.isRegression()) {
        addErrors(weights, values);
    } else if (!m_diverged && !weights.empty()) {
        addCounts(weights, values);
        addAreas(weights, values);
    }
    Numbers chosen;
    for (const auto& name : m_names)
        chosen.push_back(values.named(name));
    return chosen;
}

void WeightedMetrics::addErrors(const RowWeights& weights, Values& values) const
{
    const Numbers& actual = m_predictions.actual;
    double count = 0;
    double sum = 0;
    for (std::size_t place = 0; place < weights.size(); ++place) {
        count += weights[place];
        sum += weights[place] * actual[place];
    }
    const double mean = sum / count;
    double squared = 0;
    double absolute = 0;
    double spread = 0;
    for (std::size_t place = 0; place < weights.size(); ++place) {
        const double error = m_predictions.predicted[place] - actual[place];
        squared += weights[place] * error * error;
        absolute += weights[place] * std::abs(error);
        spread += weights[place] * (actual[place] - mean) * (actual[place] - mean);
    }
    values.rmse = std::sqrt(squared / count);
    values.mae = absolute / count;
    if (m_predictions.isLanguage) {
        double matches = 0;
        for (std::size_t place = 0; place < weights.size(); ++place)
            matches += m_predictions.matchesExactly(place) ? weights[place] : 0;
        values.exactMatch = matches / count;
    }
    if (count >= 2)
        values.r2 = spread > 0 ? 1 - squared / spread : static_cast<double>(squared == 0);
}

void WeightedMetrics::addCounts(const RowWeights& weights, Values& values) const
{
    struct Tally {
        std::uint64_t hits = 0, actual = 0, predicted = 0;
    };
    std::vector<Tally> tallies(m_predictions.classes.size());
    double loss = 0;
    for (std::size_t place = 0; place < weights.size(); ++place) {
        const std::size_t actual = m_predictions.actualClass(place);
        const std::size_t predicted = m_predictions.predictedClass(place);
        tallies[actual].actual += weights[place];
        tallies[actual].hits += actual == predicted ? weights[place] : 0;
        tallies[predicted].predicted += weights[place];
        loss += m_losses.empty() ? 0 : weights[place] * m_losses[place];
    }
    double count = 0;
    double correct = 0;
    double averaged = 0;
    values.precision = values.recall = values.f1 = 0;
    for (std::size_t label = 0; label < tallies.size(); ++label) {
        const auto hits = static_cast<double>(tallies[label].hits);
        const auto actual = static_cast<double>(tallies[label].actual);
        const auto predicted = static_cast<double>(tallies[label].predicted);
        count += actual;
        correct += hits;
        if (m_predictions.isBinary() ? label == 1 : actual + predicted > 0) {
            values.precision += ratioOrZero(hits, predicted);
            values.recall += ratioOrZero(hits, actual);
            values.f1 += ratioOrZero(2 * hits, actual + predicted);
            ++averaged;
        }
    }
    values.precision /= averaged;
    values.recall /= averaged;
    values.f1 /= averaged;
    values.accuracy = correct / count;
    if (!m_losses.empty())
        values.logLoss = loss / count;
}

void WeightedMetrics::addAreas(const RowWeights& weights, Values& values) const
{
    double rocAuc = 0;
    double prAuc = 0;
    double averaged = 0;
    for (const auto& ranking : m_rankings) {
        double hits = 0, alarms = 0, hitsBefore = 0, alarmsBefore = 0, area = 0, precisions = 0;
        for (const auto& [place, positive, endsTie] : ranking) {
            const std::uint32_t hit = positive ? weights[place] : 0;
            hits += hit;
            alarms += weights[place] - hit;
            if (!endsTie)
                continue;
            area += (alarms - alarmsBefore) * (hits + hitsBefore);
            precisions += (hits - hitsBefore) * hits / std::max(hits + alarms, 1.0);
            hitsBefore = hits;
            alarmsBefore = alarms;
        }
        if (alarms == 0)
            return;
        if (hits == 0)
            continue;
        rocAuc += area / (2 * hits * alarms);
        prAuc += precisions / hits;
        ++averaged;
    }
    if (averaged > 0) {
        values.rocAuc = rocAuc / averaged;
        values.prAuc = prAuc / averaged;
    }
}

Strings metricNames(const Predictions& predictions)
{
    if (predictions.isLanguage)
        return {"loss", "exact_match"};
    if (predictions.isRegression())
        return {"rmse", "mae", "r2"};
    if (predictions.probabilities.empty() && predictions.size() > 0)
        return {"accuracy", "f1", "precision", "recall"};
    return {"roc_auc", "pr_auc", "log_loss", "accuracy", "f1", "precision", "recall"};
}

} // namespace trainyard
