#pragma once

#include "base/json.h"

namespace trainyard::kfp {

// Parses JSON as Python writes it: a bare NaN, Infinity or -Infinity is read as that word in quotes.
Json parsePythonJson(std::string_view text, std::string_view what);

// Converts the value to a Kubeflow parameter type, such as NUMBER_INTEGER. Throws an error that names `what`.
Json typedValue(const Json& value, const std::string& type, const std::string& what);

// Returns a string unchanged, and any other value as JSON, in which 2.0 stays 2.0.
std::string argumentText(const Json& value);

} // namespace trainyard::kfp
