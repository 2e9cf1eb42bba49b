#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace trainyard {

// Objects keep their keys sorted, so equal values have equal text.
using Json = nlohmann::json;

// Bytes that are not UTF-8, as in a log, become U+FFFD.
std::string jsonText(const Json& value, int indent = -1);
// Throws an error that names `what`.
Json parseJson(std::string_view text, std::string_view what);

// JSON has no NaN or infinities, so they travel as "NaN", "Infinity" and "-Infinity".
Json encodeNumber(double value);
double decodeNumber(const Json& value);

// Returns a string without its quotes, and any other value as JSON.
std::string plainText(const Json& value);
// The member, or null when it is absent.
const Json& member(const Json& object, std::string_view key);

} // namespace trainyard
