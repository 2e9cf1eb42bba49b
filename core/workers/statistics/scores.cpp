#include "workers/statistics/scores.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace trainyard {
namespace {

double ratioOrZero(double part, double whole)
{
    return whole == 0 ? 0 : part / whole;
}

double meanOf(const std::vector<double>& values)
{
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

void addPoint(ThresholdCurve& curve, double x, double y, double threshold)
{
    curve.x.push_back(x);
    curve.y.push_back(y);
    curve.thresholds.push_back(threshold);
}

Ranking rankClass(const std::vector<std::size_t>& actual, const std::vector<double>& scores,
                  std::size_t positive)
{
    const auto positives = static_cast<double>(std::ranges::count(actual, positive));
    const double negatives = static_cast<double>(actual.size()) - positives;
    if (positives == 0 || negatives == 0 ||
        std::ranges::any_of(scores, [](double score) { return std::isnan(score); }))
        return {{}, {}, NAN, NAN};

    std::vector<std::size_t> order(scores.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, std::greater(), [&](std::size_t row) { return scores[row]; });

    Ranking ranking;
    addPoint(ranking.roc, 0, 0, INFINITY);
    addPoint(ranking.precisionRecall, 0, 1, INFINITY);
    double hits = 0;
    double falseAlarms = 0;
    for (std::size_t i = 0; i < order.size(); ++i) {
        (actual[order[i]] == positive ? hits : falseAlarms) += 1;
        // No threshold separates tied scores, so they make one point.
        if (i + 1 < order.size() && scores[order[i + 1]] == scores[order[i]])
            continue;
        const double recall = hits / positives;
        const double falseRate = falseAlarms / negatives;
        const double precision = hits / (hits + falseAlarms);
        ranking.rocAuc += (falseRate - ranking.roc.x.back()) * (recall + ranking.roc.y.back()) / 2;
        ranking.averagePrecision += (recall - ranking.roc.y.back()) * precision;
        addPoint(ranking.roc, falseRate, recall, scores[order[i]]);
        addPoint(ranking.precisionRecall, recall, precision, scores[order[i]]);
    }
    return ranking;
}

double logLoss(const std::vector<std::size_t>& actual, const std::vector<double>& probabilities,
               std::size_t classCount)
{
    constexpr double kEpsilon = std::numeric_limits<double>::epsilon();
    double total = 0;
    for (std::size_t row = 0; row < actual.size(); ++row) {
        const double probability =
            actual[row] < classCount ? probabilities[row * classCount + actual[row]] : 0;
        total -= std::log(std::clamp(probability, kEpsilon, 1 - kEpsilon));
    }
    return total / static_cast<double>(actual.size());
}

} // namespace

std::vector<std::size_t> likeliestClasses(const std::vector<double>& probabilities, std::size_t classCount)
{
    std::vector<std::size_t> classes(probabilities.size() / classCount);
    for (std::size_t row = 0; row < classes.size(); ++row) {
        const double* first = &probabilities[row * classCount];
        classes[row] = static_cast<std::size_t>(std::max_element(first, first + classCount) - first);
    }
    return classes;
}

std::vector<double> columnOf(const std::vector<double>& rows, std::size_t width, std::size_t column)
{
    std::vector<double> values(rows.size() / width);
    for (std::size_t row = 0; row < values.size(); ++row)
        values[row] = rows[row * width + column];
    return values;
}

ClassificationScores scoreClassification(const std::vector<std::size_t>& actual,
                                         const std::vector<double>& probabilities, std::size_t classCount,
                                         std::vector<std::size_t> predicted)
{
    if (predicted.empty())
        predicted = likeliestClasses(probabilities, classCount);
    const std::size_t labelCount =
        std::max({classCount, std::ranges::max(actual) + 1, std::ranges::max(predicted) + 1});
    ClassificationScores scores;
    scores.confusion.assign(labelCount, std::vector<std::int64_t>(labelCount));
    std::vector<double> actualCounts(labelCount);
    std::vector<double> predictedCounts(labelCount);
    for (std::size_t row = 0; row < actual.size(); ++row) {
        ++scores.confusion[actual[row]][predicted[row]];
        ++actualCounts[actual[row]];
        ++predictedCounts[predicted[row]];
    }

    std::map<std::string, std::vector<double>> perClass;
    double correct = 0;
    for (std::size_t label = 0; label < labelCount; ++label) {
        const auto hits = static_cast<double>(scores.confusion[label][label]);
        correct += hits;
        scores.rankings.push_back(rankClass(actual,
                                            label < classCount ? columnOf(probabilities, classCount, label)
                                                               : std::vector<double>(actual.size()),
                                            label));
        const bool binary = classCount == 2;
        if (binary ? label == 1 : actualCounts[label] + predictedCounts[label] > 0) {
            perClass["precision"].push_back(ratioOrZero(hits, predictedCounts[label]));
            perClass["recall"].push_back(ratioOrZero(hits, actualCounts[label]));
            perClass["f1"].push_back(ratioOrZero(2 * hits, actualCounts[label] + predictedCounts[label]));
        }
        if (binary ? label == 1 : actualCounts[label] > 0) {
            perClass["roc_auc"].push_back(scores.rankings.back().rocAuc);
            perClass["pr_auc"].push_back(scores.rankings.back().averagePrecision);
        }
    }
    for (const auto& [name, values] : perClass)
        scores.metrics[name] = meanOf(values);
    scores.metrics["accuracy"] = correct / static_cast<double>(actual.size());
    scores.metrics["log_loss"] = logLoss(actual, probabilities, classCount);

    // NaN outputs would otherwise count as votes for the first class.
    if (std::ranges::any_of(probabilities, [](double probability) { return std::isnan(probability); })) {
        for (auto& metric : scores.metrics)
            metric.second = NAN;
    }
    return scores;
}

std::map<std::string, double> scoreRegression(const std::vector<double>& actual,
                                              const std::vector<double>& predicted)
{
    const double mean = meanOf(actual);
    double squared = 0;
    double absolute = 0;
    double spread = 0;
    for (std::size_t row = 0; row < actual.size(); ++row) {
        const double error = predicted[row] - actual[row];
        squared += error * error;
        absolute += std::abs(error);
        spread += (actual[row] - mean) * (actual[row] - mean);
    }
    const auto count = static_cast<double>(actual.size());
    const double r2 = spread > 0 ? 1 - squared / spread : static_cast<double>(squared == 0);
    return {{"rmse", std::sqrt(squared / count)}, {"mae", absolute / count}, {"r2", count < 2 ? NAN : r2}};
}

} // namespace trainyard
