#pragma once

#include "base/json.h"

namespace trainyard::kfp {

// JSON as Python writes it: a bare NaN, Infinity or -Infinity is read as that word in quotes.
Json parsePythonJson(std::string_view text, std::string_view what);

// The value as a parameter of that type, such as NUMBER_INTEGER, holds it. Throws an error that names `what`.
Json typedValue(const Json& value, const std::string& type, const std::string& what);

// Text as it is, and anything else as JSON, in which 2.0 stays 2.0.
std::string argumentText(const Json& value);

} // namespace trainyard::kfp
