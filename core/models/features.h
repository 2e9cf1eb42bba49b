#pragma once

#include "models/parquet_table.h"

namespace trainyard {

// How one column becomes inputs of the network. Fitted on the training rows and stored in the model.
struct Feature {
    std::string name;
    std::string type; // the column's, in training
    bool categorical = false;
    bool flagsMissing = false; // an extra input says that the value was missing

    double fill = 0; // the median, for missing values
    double mean = 0;
    double scale = 1;

    Strings categories; // one input each; any other value lights none

    std::size_t width() const { return (categorical ? categories.size() : 1) + (flagsMissing ? 1 : 0); }
};

using Features = std::vector<Feature>;

// Follows the job's `features`, `ignore`, `categorical` and `max_categories`.
Features fitFeatures(const RowBatch& rows, const std::string& target, const WorkerJob& job);
std::size_t inputWidth(const Features& features);
// Row by row, inputWidth() values each.
std::vector<float> encodeFeatures(const Features& features, const RowBatch& rows);

// The standard deviation is given as 1 when all values are equal.
std::pair<double, double> meanAndScale(const Numbers& values);

} // namespace trainyard
