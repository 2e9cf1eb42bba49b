#include "model_format/histogram.h"

#include <cmath>
#include <numeric>
#include <set>

namespace trainyard {
namespace {

std::vector<float> edgesOf(std::vector<float> numbers)
{
    constexpr std::array kQuantiles = {0.0, 0.01, 0.05, 0.1, 0.2,  0.3,  0.4, 0.5,
                                       0.6, 0.7,  0.8,  0.9, 0.95, 0.99, 1.0};
    if (numbers.empty())
        return {};
    std::ranges::sort(numbers);
    std::set<float> edges{std::nextafter(numbers.back(), HUGE_VALF)};
    for (const double quantile : kQuantiles) {
        const float value =
            numbers[static_cast<std::size_t>(quantile * static_cast<double>(numbers.size() - 1))];
        const auto same = std::ranges::equal_range(numbers, value);
        const bool common = same.size() * 20 >= numbers.size();
        if (common || quantile < 1)
            edges.insert(value);
        if (common)
            edges.insert(std::nextafter(value, HUGE_VALF));
    }
    return {edges.begin(), edges.end()};
}

} // namespace

void FeatureValues::add(double meaning, std::string_view written)
{
    constexpr double kLargest = 1e38;
    if (std::isnan(meaning)) {
        ++m_missing;
        return;
    }
    m_numbers.push_back(static_cast<float>(std::clamp(meaning, -kLargest, kLargest)));
    if (m_feature.categorical && meaning == kUnseen)
        ++m_unseen[std::hash<std::string>()(spellingKey(written, m_feature.notation))];
}

std::map<std::uint64_t, std::int64_t> FeatureValues::countsByValue() const
{
    auto counts = m_unseen;
    for (const float index : m_numbers) {
        if (index >= 0)
            ++counts[std::hash<std::string>()(m_feature.categories[static_cast<std::size_t>(index)])];
    }
    return counts;
}

Histogram Histogram::of(const FeatureValues& values)
{
    return Histogram{values.feature().categorical ? std::vector<float>() : edgesOf(values.numbers())}.alike(
        values);
}

Histogram Histogram::alike(const FeatureValues& values) const
{
    const Feature& feature = values.feature();
    Histogram made{.edges = edges, .missing = values.missing()};
    made.counts.resize(feature.categorical ? feature.categories.size() : edges.size() + 1);
    for (const float number : values.numbers()) {
        if (!feature.categorical)
            ++made.counts[static_cast<std::size_t>(std::ranges::upper_bound(edges, number) - edges.begin())];
        else
            ++(number < 0 ? made.unseen : made.counts[static_cast<std::size_t>(number)]);
    }
    if (feature.categorical)
        made.byValue = values.countsByValue();
    return made;
}

std::int64_t Histogram::rows() const
{
    return std::accumulate(counts.begin(), counts.end(), unseen + missing);
}

std::vector<FeatureValues> featureValuesFor(const ModelManifest& manifest)
{
    std::vector<FeatureValues> values(manifest.features.begin(), manifest.features.end());
    Feature prediction = manifest.target.asFeature();
    prediction.name = "prediction";
    values.emplace_back(std::move(prediction));
    return values;
}

} // namespace trainyard
