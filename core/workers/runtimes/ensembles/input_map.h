#pragma once

#include "base/json.h"

#include <span>
#include <vector>

namespace trainyard {

// Makes some of a learner's inputs from one value of an encoded row.
struct Input {
    enum class Kind : std::uint8_t {
        Plain,    // the value as it is, or NaN
        Scaled,   // `values` are a centre and a factor; far values are bent towards ±3
        Missing,  // 1 for a missing value
        Ramps,    // `values` are ascending; each input rises from -1 to 1 between two of them
        OneHot,   // the first `width` categories
        Lookup,   // `values` has a row for a missing value, for an unseen one, and for each category
        Calendar, // the weekday, the day, the month and the hour of days since 1970
    };

    Kind kind = Kind::Plain;
    std::size_t feature = 0;
    std::size_t width = 1;
    std::vector<float> values;
};

constexpr std::size_t kCalendarInputs = 4;

NLOHMANN_JSON_SERIALIZE_ENUM(Input::Kind, {{Input::Kind::Plain, "plain"},
                                           {Input::Kind::Scaled, "scaled"},
                                           {Input::Kind::Missing, "missing"},
                                           {Input::Kind::Ramps, "ramps"},
                                           {Input::Kind::OneHot, "one_hot"},
                                           {Input::Kind::Lookup, "lookup"},
                                           {Input::Kind::Calendar, "calendar"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Input, kind, feature, width, values)

using InputMap = std::vector<Input>;

std::size_t widthOf(const InputMap& map);
// Whether fillInputs() stays within its arrays, for rows of so many features.
bool isSound(const InputMap& map, std::size_t features);
// Writes widthOf(map) values.
void fillInputs(const InputMap& map, const float* row, float* inputs);

} // namespace trainyard
