#pragma once

#include "model_format/codec.h"

namespace trainyard {

// Collects the values of one feature.
class FeatureValues {
public:
    explicit FeatureValues(Feature feature) : m_feature(std::move(feature)) {}

    // `meaning` comes from ValueCodec. If it is kUnseen, also pass the value as it was written.
    void add(double meaning, std::string_view written = {});

    const Feature& feature() const { return m_feature; }
    // The values are in single precision, so that they are the same in a tensor as in a table. A category is
    // stored as its index.
    const std::vector<float>& numbers() const { return m_numbers; }
    // The keys are hashes of the categories' spellings. Includes categories that the model does not know.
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
    // A number's bin is the count of edges that it reaches or exceeds. The first and last bins lie outside
    // the range of the values that the edges were computed from.
    std::vector<float> edges;
    std::vector<std::int64_t> counts; // by bin, or by the model's category
    std::int64_t unseen = 0;
    std::int64_t missing = 0;
    std::map<std::uint64_t, std::int64_t> byValue;

    // Puts the edges at the values' quantiles, so that an outlier does not stretch a bin. A value that many
    // rows have gets a bin of its own.
    static Histogram of(const FeatureValues& values);
    // Counts `values` in the same bins as this histogram.
    Histogram alike(const FeatureValues& values) const;
    std::int64_t rows() const;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Histogram, edges, counts, unseen, missing, byValue)

constexpr int kProfileVersion = 2;

// Returns an empty collection for each feature, and a last one for the prediction.
std::vector<FeatureValues> featureValuesFor(const ModelManifest& manifest);

} // namespace trainyard
