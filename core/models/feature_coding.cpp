#include "models/feature_coding.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace trainyard {
namespace {

// Far outliers keep their order but cannot swamp the other inputs.
double tamed(double standardised)
{
    constexpr double kLinearUpTo = 3;
    const double excess = std::abs(standardised) - kLinearUpTo;
    return excess <= 0 ? standardised : std::copysign(kLinearUpTo + std::log1p(excess), standardised);
}

} // namespace

std::size_t inputWidth(const Features& features)
{
    std::size_t width = 0;
    for (const auto& feature : features)
        width += feature.width();
    return width;
}

void encodeNumber(const Feature& feature, double value, NumberCoding coding, float* cells)
{
    constexpr double kLargest = std::numeric_limits<float>::max();
    const bool missing = !std::isfinite(value);
    const double known = missing ? feature.fill : value;
    if (coding == NumberCoding::Raw)
        cells[0] = missing ? NAN : static_cast<float>(std::clamp(known, -kLargest, kLargest));
    else
        cells[0] = static_cast<float>(tamed((known - feature.mean) / feature.scale));
    if (missing && feature.flagsMissing)
        cells[1] = 1;
}

void encodeMissingCategory(const Feature& feature, float* cells)
{
    if (feature.flagsMissing)
        cells[feature.categories.size()] = 1;
}

} // namespace trainyard
