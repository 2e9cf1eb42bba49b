#pragma once

#include "model_format/raw_rows.h"
#include "workers/runtimes/runtime.h"

#include <span>

// What XGBoost's, LightGBM's and ONNX's runtimes share.
namespace trainyard {

// Returns "0", "1" and so on, for a file that keeps no names of its classes.
inline Strings numberedClasses(std::size_t count)
{
    Strings classes;
    while (classes.size() < count)
        classes.push_back(toText(classes.size()));
    return classes;
}

// Returns the rows as a matrix, with a category's index for its text. An unknown category is missing.
template <typename Number>
std::vector<Number> matrixOf(const ModelManifest& manifest, const RowCodec& codec, std::string_view encoded)
{
    const RawRows rows(manifest, encoded);
    std::vector<Number> matrix;
    matrix.reserve(rows.size() * manifest.features.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t feature = 0; feature < manifest.features.size(); ++feature) {
            double value = NAN;
            if (!manifest.features[feature].categorical)
                value = rows.number(row, feature);
            else if (const auto text = rows.text(row, feature))
                if (const double index = codec.columns()[feature].ofText(*text); index != kUnseen)
                    value = index;
            matrix.push_back(static_cast<Number>(value));
        }
    }
    return matrix;
}

// Takes each row's probability of the second class, and returns those of both.
inline std::vector<double> bothProbabilities(const std::vector<double>& second)
{
    std::vector<double> both;
    for (const double value : second)
        both.insert(both.end(), {1 - value, value});
    return both;
}

inline void applySoftmax(std::vector<double>& logits, std::size_t width)
{
    for (std::span<double> rest = logits; !rest.empty(); rest = rest.subspan(width)) {
        const double greatest = std::ranges::max(rest.first(width));
        double sum = 0;
        for (double& value : rest.first(width))
            sum += value = std::exp(value - greatest);
        for (double& value : rest.first(width))
            value /= sum;
    }
}

} // namespace trainyard
