#include "models/histogram.h"

#include <cmath>

namespace trainyard {

Histogram::Histogram(Feature feature)
    : m_feature(std::move(feature)),
      m_counts((m_feature.categorical ? m_feature.categories.size() : kNumberBins) + 2)
{
    for (const auto& category : m_feature.categories)
        m_places.emplace(category, m_places.size());
}

void Histogram::addNumber(double value)
{
    const double bin = std::floor(2 * (value - m_feature.mean) / m_feature.scale) + kNumberBins / 2.0;
    ++m_counts[std::isfinite(value) ? static_cast<std::size_t>(std::clamp(bin, 0.0, kNumberBins - 1.0))
                                    : m_counts.size() - 1];
}

void Histogram::addCategory(const std::optional<std::string>& value)
{
    const auto place = value ? m_places.find(*value) : m_places.end();
    ++m_counts[place != m_places.end() ? place->second : m_counts.size() - (value ? 2 : 1)];
}

Json Histogram::bins() const
{
    Json bins = m_feature.categories;
    for (int bin = 0; !m_feature.categorical && bin < kNumberBins; ++bin)
        bins.push_back(m_feature.mean + m_feature.scale * (bin + 0.5 - kNumberBins / 2.0) / 2);
    return bins;
}

std::vector<Histogram> histogramsFor(const ModelManifest& manifest)
{
    std::vector<Histogram> histograms(manifest.features.begin(), manifest.features.end());
    const Target& target = manifest.target;
    histograms.emplace_back(Feature{.name = "prediction",
                                    .categorical = !target.isRegression(),
                                    .mean = target.mean,
                                    .scale = target.scale,
                                    .categories = target.classes});
    return histograms;
}

} // namespace trainyard
