#pragma once

#include "base/json.h"
#include "base/text.h"

namespace trainyard {

enum class DimensionKind : std::uint8_t { Double, Integer, Discrete, Categorical };

// Returns the names in the order of DimensionKind.
const Strings& dimensionKindNames();

// One tuned parameter. Positions from 0 to 1 map evenly to its values, on a linear or logarithmic scale.
struct Dimension {
    std::string name;
    DimensionKind kind = DimensionKind::Double;
    double least = 0; // the range of a double or an integer
    double most = 0;
    bool logarithmic = false;
    Json values; // for the discrete (in ascending order) and categorical kinds

    // Returns the number of possible values, which is infinite for a double.
    double count() const;
    Json valueAt(double position) const;
    // If a range of positions maps to the value, returns the middle of that range.
    double positionOf(const Json& value) const;
    // Returns `number` evenly spaced values from `least` to `most`, without duplicates.
    Json spacedValues(int number) const;

    Json toJson() const;
    static Dimension fromJson(const Json& stored);
};

// A trial's values are an object with a member for each dimension.
struct SearchSpace {
    std::vector<Dimension> dimensions;

    // Returns the number of combinations, which is infinite if any dimension is a double.
    double count() const;
    // Returns the combination with this index in a finite space. The last dimension varies fastest, and the
    // index wraps around.
    Json combination(std::uint64_t number) const;
    Json valuesAt(const std::vector<double>& positions) const;
    std::vector<double> positionsOf(const Json& values) const;
};

// Formats the values as YAML, one per line, as they would appear under `with`.
std::string valuesYaml(const Json& values);

} // namespace trainyard
