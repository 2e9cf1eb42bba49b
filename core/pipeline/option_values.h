#pragma once

#include "pipeline/step_type.h"
#include "pipeline/yaml_tree.h"

namespace trainyard {

// The option's value in canonical form, so that 1 and 1.0, or x and [x], give one cache key.
// Throws an error that says what was expected.
Json optionValue(const Option& option, const YamlNode& node);

// Describes the valid values for an error message, such as "a whole number of at least 1".
std::string expectation(const Option& option);
// Describes the node for an error message: "a list", or a scalar in quotes.
std::string describe(const YamlNode& node);

} // namespace trainyard
