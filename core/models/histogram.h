#pragma once

#include "models/codec.h"

namespace trainyard {

// How often a feature has had each kind of value. The bins follow from the model alone, so any two histograms
// of a feature can be compared.
class Histogram {
public:
    // Half a standard deviation each, over three on both sides, and one for each tail.
    static constexpr int kNumberBins = 14;

    explicit Histogram(Feature feature);

    // Takes what ValueCodec gives.
    void add(double meaning);

    // The bins, then the unseen categories, then the missing values.
    const std::vector<std::int64_t>& counts() const { return m_counts; }
    // For each bin, its category or its middle.
    Json bins() const;
    const Feature& feature() const { return m_feature; }

private:
    Feature m_feature;
    std::vector<std::int64_t> m_counts;
};

// One for each feature, and last one for the prediction.
std::vector<Histogram> histogramsFor(const ModelManifest& manifest);

} // namespace trainyard
