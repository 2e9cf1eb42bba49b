#include "models/histogram.h"

#include <cmath>

namespace trainyard {

Histogram::Histogram(Feature feature)
    : m_feature(std::move(feature)),
      m_counts((m_feature.categorical ? m_feature.categories.size() : kNumberBins) + 2)
{
}

void Histogram::add(double meaning)
{
    if (!std::isfinite(meaning)) {
        ++m_counts.back();
    } else if (m_feature.categorical) {
        ++m_counts[meaning == kUnseen ? m_counts.size() - 2 : static_cast<std::size_t>(meaning)];
    } else {
        const double bin = std::floor(2 * (meaning - m_feature.mean) / m_feature.scale) + kNumberBins / 2.0;
        ++m_counts[static_cast<std::size_t>(std::clamp(bin, 0.0, kNumberBins - 1.0))];
    }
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
    Feature prediction = manifest.target.asFeature();
    prediction.name = "prediction";
    histograms.emplace_back(std::move(prediction));
    return histograms;
}

} // namespace trainyard
