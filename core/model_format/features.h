#pragma once

#include "model_format/notation.h"

namespace trainyard {

// How one column becomes inputs of a model. Fitted on the training rows and stored in the model.
struct Feature {
    std::string name;
    std::string type; // the column's, in training
    bool categorical = false;
    bool flagsMissing = false; // an extra input says that the value was missing

    double fill = 0; // the median, for missing values
    double mean = 0;
    double scale = 1;

    Strings categories; // one input each; any other value lights none
    Strings others;     // rare values in training that must not be taken for a category's other spelling
    // For trees, where floats would merge a column's numbers: the input is how many of these a number
    // reaches.
    std::vector<double> cuts;
    bool sparse = false; // for trees, an input that is not lit is left out
    bool required = false;
    bool exact =
        false; // as manifest 2 had it: text needs a category's own spelling, and a date keeps its time
    Notation notation;

    std::size_t width() const { return (categorical ? categories.size() : 1) + (flagsMissing ? 1 : 0); }
    bool isTime() const { return type == "date" || type == "timestamp"; }
};

using Features = std::vector<Feature>;

std::size_t inputWidth(const Features& features);

// What a model predicts.
struct Target {
    std::string name;
    Strings classes; // empty for regression; of two classes, the second is the positive one
    double mean = 0; // a regression network learns the standardised value
    double scale = 1;
    Notation notation;

    bool isRegression() const { return classes.empty(); }
    std::string task() const
    {
        return isRegression() ? "regression" : classes.size() == 2 ? "binary" : "multiclass";
    }
    std::size_t width() const { return isRegression() ? 1 : classes.size(); }
    // Labels are read as features are.
    Feature asFeature() const;
};

} // namespace trainyard
