#include "workers/statistics/guessing.h"

#include "workers/statistics/scores.h"

#include <cmath>

namespace trainyard {
namespace {

// Noise gets this far above guessing once in a hundred times.
constexpr double kBeyondChance = 2.33;

std::optional<bool> beatsTheMean(const Predictions& predictions)
{
    const double r2 = scoreRegression(predictions.actual, predictions.predicted).at("r2");
    if (std::isnan(r2))
        return std::nullopt;
    return r2 >= 0.5 || r2 * static_cast<double>(predictions.size()) > kBeyondChance * kBeyondChance;
}

// By ROC AUC, which is one half for any constant guess. Accuracy would fail a good model of a rare class.
std::optional<bool> beatsTheCommonest(const Predictions& predictions)
{
    const std::size_t width = predictions.knownClasses;
    Numbers scores = predictions.probabilities;
    scores.resize(predictions.size() * width);
    for (std::size_t place = 0; predictions.probabilities.empty() && place < predictions.size(); ++place) {
        if (predictions.predictedClass(place) < width)
            scores[place * width + predictions.predictedClass(place)] = 1;
    }
    const Places actual(predictions.actual.begin(), predictions.actual.end());
    const auto rankings = scoreClassification(actual, scores, width).rankings;
    const auto rows = static_cast<double>(actual.size());
    double classes = 0;
    double lead = 0;
    double weights = 0;
    double areas = 0;
    for (std::size_t label = predictions.isBinary() ? 1 : 0; label < std::min(width, rankings.size());
         ++label) {
        const auto own = static_cast<double>(std::ranges::count(actual, label));
        if (own == 0 || own == rows)
            continue;
        // One over the variance of Mann and Whitney's statistic.
        const double weight = 12 * own * (rows - own) / (rows + 1);
        lead += weight * (rankings[label].rocAuc - 0.5);
        weights += weight;
        areas += rankings[label].rocAuc;
        ++classes;
    }
    if (classes == 0)
        return std::nullopt;
    // The classes' areas are not independent: of two, each is the other.
    const double overlap = classes > 1 ? classes / (classes - 1) : 1;
    // A handful of rows cannot rule chance out, however good the model is.
    return areas / classes >= 0.9 || lead > kBeyondChance * std::sqrt(weights * overlap);
}

} // namespace

std::optional<bool> beatsGuessing(const Predictions& predictions)
{
    if (predictions.isLanguage)
        return std::nullopt;
    return predictions.isRegression() ? beatsTheMean(predictions) : beatsTheCommonest(predictions);
}

} // namespace trainyard
