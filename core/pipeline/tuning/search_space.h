#pragma once

#include "base/json.h"
#include "base/text.h"

namespace trainyard {

enum class DimensionKind : std::uint8_t { Double, Integer, Discrete, Categorical };

// In the order of the kinds.
const Strings& dimensionKindNames();

// One tuned parameter. Its values lie between the positions 0 and 1, evenly on its scale.
struct Dimension {
    std::string name;
    DimensionKind kind = DimensionKind::Double;
    double least = 0; // the range of a double or an integer
    double most = 0;
    bool logarithmic = false;
    Json values; // of the other kinds; discrete ones rise

    // Infinite for a double.
    double count() const;
    Json valueAt(double position) const;
    // For a value that fills a stretch of positions, the middle.
    double positionOf(const Json& value) const;
    // That many of a range's values, evenly spaced from end to end, less those that coincide.
    Json spacedValues(int number) const;

    Json toJson() const;
    static Dimension fromJson(const Json& stored);
};

// A trial's values are an object with a member for each dimension.
struct SearchSpace {
    std::vector<Dimension> dimensions;

    // Of combinations; infinite with a double.
    double count() const;
    // Counts through a finite space, the last dimension fastest, and then starts again.
    Json combination(std::uint64_t number) const;
    Json valuesAt(const std::vector<double>& positions) const;
    std::vector<double> positionsOf(const Json& values) const;
};

// A line for each, as they would stand under `with`.
std::string valuesYaml(const Json& values);

} // namespace trainyard
