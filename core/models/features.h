#pragma once

#include "models/target.h"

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
Features fitFeatures(const RowBatch& rows, const Target& predicted, const WorkerJob& job);
std::size_t inputWidth(const Features& features);

// Trees take numbers as they are, with NaN where one is missing.
enum class NumberCoding : std::uint8_t { Standardised, Raw };
// Row by row, inputWidth() values each.
std::vector<float> encodeFeatures(const Features& features, const RowBatch& rows, NumberCoding coding);

// The mean and standard deviation of the values added so far, by Welford's method.
class Moments {
public:
    void add(double value);
    std::int64_t count() const { return m_count; }
    double mean() const { return m_mean; }
    // 1 when all values are equal.
    double scale() const;

private:
    std::int64_t m_count = 0;
    double m_mean = 0;
    double m_squares = 0;
};

} // namespace trainyard
