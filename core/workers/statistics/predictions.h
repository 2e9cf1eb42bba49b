#pragma once

#include "base/text.h"

namespace trainyard {

using Numbers = std::vector<double>;
using Places = std::vector<std::size_t>;

// One model's predictions for some labelled rows, whichever framework made them.
struct Predictions {
    std::string target;
    Strings classes; // none for regression; those that the model knows come first
    std::size_t knownClasses = 0;
    std::vector<std::int64_t> rows; // their numbers in the table
    Numbers actual;                 // the value, or the class's index
    Numbers predicted;
    Numbers probabilities; // `knownClasses` per row; empty if the model gave only classes
    // For a language model. Its `predicted` is then its mean loss for a token of the expected answer, and its
    // `actual` is 0, so that the loss is the error.
    bool isLanguage = false;
    Strings expected;
    Strings answers;
    Numbers tokens; // of the expected answer

    std::size_t size() const { return rows.size(); }
    bool isRegression() const { return classes.empty(); }
    bool isBinary() const { return knownClasses == 2; }
    std::string task() const
    {
        return isLanguage ? "language" : isRegression() ? "regression" : isBinary() ? "binary" : "multiclass";
    }
    bool matchesExactly(std::size_t place) const
    {
        return trimmed(answers[place]) == trimmed(expected[place]);
    }
    std::size_t actualClass(std::size_t place) const { return static_cast<std::size_t>(actual[place]); }
    std::size_t predictedClass(std::size_t place) const { return static_cast<std::size_t>(predicted[place]); }
    // 0 for a class that the model does not know.
    double probability(std::size_t place, std::size_t label) const
    {
        return label < knownClasses ? probabilities[place * knownClasses + label] : 0;
    }

    Predictions subset(const Places& places) const;
    // For a binary model: predicts the positive class wherever its probability is above `threshold`.
    void decideAt(double threshold);
};

template <typename T>
std::vector<T> picked(const std::vector<T>& values, const Places& places)
{
    std::vector<T> chosen;
    chosen.reserve(places.size());
    for (const std::size_t place : places)
        chosen.push_back(values[place]);
    return chosen;
}

// 0, 1, ... count - 1
Places allPlaces(std::size_t count);
// allPlaces(count) in a random order, which `seed` decides.
Places shuffledPlaces(std::size_t count, std::size_t seed);
// Returns at most `most` of allPlaces(count), in order. The sample is random, but the same each time.
Places samplePlaces(std::size_t count, std::size_t most);

// Gives all versions the same classes in the same order, starting with the first version's. Throws if
// classifiers, regression models and language models are mixed.
void shareClasses(std::vector<Predictions>& versions);

// For each row: 0 if the prediction is right, and otherwise the greater, the worse it is.
Numbers rowErrors(const Predictions& predictions);

// For each row: above 0 if `candidate` fixed it, below 0 if it broke it; the further from 0, the greater the
// change.
Numbers rowChanges(const Predictions& baseline, const Predictions& candidate);

} // namespace trainyard
