#pragma once

#include <nlohmann/json.hpp>

#include <array>
#include <string>

namespace trainyard {

// Objects keep their keys sorted, so equal values have equal text.
using Json = nlohmann::json;

// Bytes that are not UTF-8, as in a log, become U+FFFD.
std::string jsonText(const Json& value, int indent = -1);
// Throws an error that names `what`. Copying and printing a value recurse, so its depth needs a bound.
Json parseJson(std::string_view text, std::string_view what, int maxDepth = 200);

// JSON has no NaN or infinities, so they travel as "NaN", "Infinity" and "-Infinity".
constexpr std::array<std::string_view, 3> kNonFiniteWords = {"NaN", "Infinity", "-Infinity"};
Json encodeNumber(double value);
double decodeNumber(const Json& value);
// Python writes those words bare. This puts them in quotes.
std::string quoteNonFiniteWords(std::string_view text);

// Returns a string without its quotes, and any other value as JSON.
std::string plainText(const Json& value);
// The member, or null when it is absent.
const Json& member(const Json& object, std::string_view key);

} // namespace trainyard
