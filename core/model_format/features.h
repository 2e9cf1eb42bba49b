#pragma once

#include "model_format/notation.h"

namespace trainyard {

// How one column becomes inputs of a model. Fitted on the training rows and stored in the model.
struct Feature {
    std::string name;
    std::string type; // the column's type in training
    bool categorical = false;
    bool flagsMissing = false; // an extra input says that the value was missing

    double fill = 0; // the median, for missing values
    double mean = 0;
    double scale = 1;

    Strings categories; // one-hot encoded; any other value sets none of the inputs
    Strings others;     // rare training values, which must not match a category as another spelling
    // For trees, if floats would merge some of a column's numbers. The input is then the count of cuts that
    // the number reaches or exceeds.
    std::vector<double> cuts;
    bool sparse = false; // for trees: unset one-hot inputs are missing rather than 0
    bool required = false;
    bool exact = false; // as in manifest 2: categories must match exactly, and a date keeps its time
    Notation notation;

    std::size_t width() const { return (categorical ? categories.size() : 1) + (flagsMissing ? 1 : 0); }
    bool isText() const { return categorical || type == "text"; }
    bool isTime() const { return type == "date" || type == "timestamp"; }
};

using Features = std::vector<Feature>;

// An input of another framework's model. It has to be sent, and the model deals with missing values.
Feature foreignFeature(std::string name, std::string type, Strings categories = {});

std::size_t inputWidth(const Features& features);

// What a model predicts.
struct Target {
    // Numbers are a value or the classes' probabilities. Answers are any JSON, such as a class alone.
    enum class Output : std::uint8_t { Numbers, Answers, Language };

    std::string name; // empty if the model does not say
    Strings classes;  // empty for regression; of two classes, the second is the positive one
    double mean = 0;  // a regression network learns the standardised value
    double scale = 1;
    Notation notation;
    Output output = Output::Numbers;

    bool isRegression() const { return classes.empty() && output == Output::Numbers; }
    std::string task() const;
    std::size_t width() const { return isRegression() ? 1 : classes.size(); }
    // Labels are parsed the same way as features.
    Feature asFeature() const;
};

} // namespace trainyard
