#pragma once

#include "base/json.h"

#include <map>
#include <vector>

// Evaluation metrics, defined as scikit-learn defines them. A metric that the rows leave undefined is NaN.
namespace trainyard {

struct ThresholdCurve {
    std::vector<double> x;
    std::vector<double> y;
    std::vector<double> thresholds;
};

// One class against the rest, with a point for each distinct score, from the highest down.
struct Ranking {
    ThresholdCurve roc;             // false positive rate, true positive rate
    ThresholdCurve precisionRecall; // recall, precision
    double rocAuc = 0;
    double averagePrecision = 0;
};

struct ClassificationScores {
    std::map<std::string, double> metrics;
    std::vector<std::vector<std::int64_t>> confusion; // [actual][predicted]
    std::vector<Ranking> rankings;                    // by class
};

// `probabilities` has `classCount` values per row. A greater index in `actual` is a class that the model does
// not know. With two classes the second is the positive one; with more, the scores are macro averages.
// Without `predicted`, each row's prediction is its likeliest class.
ClassificationScores scoreClassification(const std::vector<std::size_t>& actual,
                                         const std::vector<double>& probabilities, std::size_t classCount,
                                         std::vector<std::size_t> predicted = {});
std::map<std::string, double> scoreRegression(const std::vector<double>& actual,
                                              const std::vector<double>& predicted);

// The first class wins a tie.
std::vector<std::size_t> likeliestClasses(const std::vector<double>& probabilities, std::size_t classCount);
std::vector<double> columnOf(const std::vector<double>& rows, std::size_t width, std::size_t column);

} // namespace trainyard
