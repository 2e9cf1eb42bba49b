#pragma once

#include "model_format/codec.h"

namespace trainyard {

// The values that one feature has had.
class FeatureValues {
public:
    explicit FeatureValues(Feature feature) : m_feature(std::move(feature)) {}

    // Takes what ValueCodec gives, and the value as it was written if that is kUnseen.
    void add(double meaning, std::string_view written = {});

    const Feature& feature() const { return m_feature; }
    // In single precision, so that a value is the same in a tensor as in a table. Of a category, its index.
    const std::vector<float>& numbers() const { return m_numbers; }
    // By a hash of the category's spelling, also for those that the model does not know.
    std::map<std::uint64_t, std::int64_t> countsByValue() const;
    std::int64_t missing() const { return m_missing; }

private:
    Feature m_feature;
    std::vector<float> m_numbers;
    std::map<std::uint64_t, std::int64_t> m_unseen;
    std::int64_t m_missing = 0;
};

// How often a feature has had each kind of value.
struct Histogram {
    // A number's bin is how many of these it reaches. The first and last bin lie outside the values that gave
    // them.
    std::vector<float> edges;
    std::vector<std::int64_t> counts; // by bin, or by the model's category
    std::int64_t unseen = 0;
    std::int64_t missing = 0;
    std::map<std::uint64_t, std::int64_t> byValue;

    // With edges at the values' own quantiles, so that an outlier stretches no bin, and a bin of its own for
    // a value that many rows have.
    static Histogram of(const FeatureValues& values);
    // With this one's edges.
    Histogram alike(const FeatureValues& values) const;
    std::int64_t rows() const;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Histogram, edges, counts, unseen, missing, byValue)

constexpr int kProfileVersion = 2;

// One for each feature, and last one for the prediction.
std::vector<FeatureValues> featureValuesFor(const ModelManifest& manifest);

} // namespace trainyard
