#include "workers/statistics/diagrams.h"

#include <algorithm>

namespace trainyard {
namespace {

Json lineJson(const ThresholdCurve& curve)
{
    const ThresholdCurve drawn = thinned(curve, 500);
    return {{"x", drawn.x}, {"y", drawn.y}};
}

Json calibrationJson(const Predictions& predictions, std::size_t label)
{
    constexpr std::size_t kBins = 10;
    struct Bin {
        double probability = 0, hits = 0, rows = 0;
    };
    std::vector<Bin> bins(kBins);
    for (std::size_t place = 0; place < predictions.size(); ++place) {
        const double probability = predictions.probability(place, label);
        if (std::isnan(probability))
            continue;
        // A bin includes its upper edge.
        Bin& bin =
            bins[static_cast<std::size_t>(std::clamp(std::ceil(probability * kBins) - 1, 0.0, kBins - 1.0))];
        bin.probability += probability;
        bin.hits += predictions.actualClass(place) == label ? 1 : 0;
        ++bin.rows;
    }
    Json json = {{"x", Json::array()}, {"y", Json::array()}, {"rows", Json::array()}};
    for (const auto& [probability, hits, rows] : bins) {
        if (rows > 0) {
            json["x"].push_back(probability / rows);
            json["y"].push_back(hits / rows);
            json["rows"].push_back(static_cast<std::int64_t>(rows));
        }
    }
    return json;
}

Json thresholdsJson(const Predictions& predictions)
{
    Numbers positives;
    Numbers negatives;
    for (std::size_t place = 0; place < predictions.size(); ++place) {
        const double probability = predictions.probability(place, 1);
        (predictions.actualClass(place) == 1 ? positives : negatives)
            .push_back(std::isnan(probability) ? 0 : probability);
    }
    std::ranges::sort(positives);
    std::ranges::sort(negatives);
    Json json;
    for (int percent = 0; percent <= 100; ++percent) {
        const double threshold = percent / 100.0;
        const auto missed = std::ranges::upper_bound(positives, threshold) - positives.begin();
        const auto cleared = std::ranges::upper_bound(negatives, threshold) - negatives.begin();
        json["threshold"].push_back(threshold);
        json["tp"].push_back(std::ssize(positives) - missed);
        json["fp"].push_back(std::ssize(negatives) - cleared);
        json["fn"].push_back(missed);
        json["tn"].push_back(cleared);
    }
    return json;
}

Numbers residualsOf(const Predictions& predictions)
{
    Numbers residuals(predictions.size());
    std::ranges::transform(predictions.actual, predictions.predicted, residuals.begin(), std::minus());
    std::erase_if(residuals, [](double residual) { return !std::isfinite(residual); });
    return residuals;
}

} // namespace

ClassificationScores scoreClasses(const Predictions& predictions)
{
    const Places actual(predictions.actual.begin(), predictions.actual.end());
    const Places predicted(predictions.predicted.begin(), predictions.predicted.end());
    if (!predictions.probabilities.empty())
        return scoreClassification(actual, predictions.probabilities, predictions.knownClasses, predicted);
    auto scores = scoreClassification(actual, Numbers(actual.size() * predictions.knownClasses),
                                      predictions.knownClasses, predicted);
    scores.rankings.clear();
    std::erase_if(scores.metrics,
                  [&](const auto& metric) { return !contains(metricNames(predictions), metric.first); });
    return scores;
}

ThresholdCurve thinned(const ThresholdCurve& curve, std::size_t most)
{
    const std::size_t kept = std::min(curve.x.size(), most);
    Places points;
    for (std::size_t i = 0; i < kept; ++i)
        points.push_back(i * (curve.x.size() - 1) / (kept - 1));
    return {picked(curve.x, points), picked(curve.y, points), picked(curve.thresholds, points)};
}

Json numbersJson(const Numbers& values)
{
    Json json = Json::array();
    for (const double value : values)
        json.push_back(encodeNumber(value));
    return json;
}

Json intervalJson(const Interval& interval)
{
    return numbersJson({interval.low, interval.high});
}

Json classDiagrams(const Predictions& predictions)
{
    constexpr std::size_t kMostCurves = 50;
    auto scores = scoreClasses(predictions);
    // A class may be known to these rows' table and occur in none of them.
    scores.confusion.resize(predictions.classes.size());
    for (auto& row : scores.confusion)
        row.resize(predictions.classes.size());
    Json json = {{"confusion", scores.confusion}, {"curves", Json::object()}};
    if (predictions.probabilities.empty())
        return json;
    for (std::size_t label = predictions.isBinary() ? 1 : 0;
         label < std::min(predictions.knownClasses, kMostCurves); ++label) {
        json["curves"][predictions.classes[label]] = {
            {"roc", lineJson(scores.rankings[label].roc)},
            {"pr", lineJson(scores.rankings[label].precisionRecall)},
            {"calibration", calibrationJson(predictions, label)}};
    }
    if (predictions.isBinary())
        json["thresholds"] = thresholdsJson(predictions);
    return json;
}

std::vector<Json> residualDiagrams(const std::vector<Predictions>& versions)
{
    constexpr std::size_t kBins = 40;
    double reach = 0;
    for (const auto& version : versions) {
        for (const double residual : residualsOf(version))
            reach = std::max(reach, std::abs(residual));
    }
    reach = reach > 0 ? reach : 1;
    Numbers edges;
    for (std::size_t edge = 0; edge <= kBins; ++edge)
        edges.push_back(std::lerp(-reach, reach, static_cast<double>(edge) / kBins));

    const Places sample = samplePlaces(versions.front().size(), 2000);
    std::vector<Json> diagrams;
    for (const auto& version : versions) {
        std::vector<std::int64_t> counts(kBins);
        for (const double residual : residualsOf(version))
            ++counts[static_cast<std::size_t>(std::upper_bound(edges.begin() + 1, edges.end() - 1, residual) -
                                              edges.begin() - 1)];
        diagrams.push_back({{"row", picked(version.rows, sample)},
                            {"actual", picked(version.actual, sample)},
                            {"predicted", numbersJson(picked(version.predicted, sample))},
                            {"histogram", {{"edges", edges}, {"rows", counts}}}});
    }
    return diagrams;
}

} // namespace trainyard
