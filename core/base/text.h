#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace trainyard {

using Strings = std::vector<std::string>;

// The shortest spelling that reads back as the same number, in any locale.
std::string numberText(double value);
// Formats a number for people, with at most `digits` significant digits.
std::string roundedText(double value, int digits = 6);
std::string durationText(double seconds);
std::optional<double> parseNumber(std::string_view text);
std::optional<std::int64_t> parseInteger(std::string_view text);

template <typename T>
std::string toText(const T& value)
{
    if constexpr (std::is_floating_point_v<T>)
        return numberText(value);
    else if constexpr (std::is_integral_v<T>)
        return std::to_string(value);
    else
        return std::string(value);
}

std::string phraseFrom(std::string_view pattern, std::initializer_list<std::string> values);

// Replaces %1 to %9 in one pass, so a value that holds "%2" stays as it is.
template <typename... Values>
std::string phrase(std::string_view pattern, const Values&... values)
{
    return phraseFrom(pattern, {toText(values)...});
}

std::string join(const Strings& parts, std::string_view separator = ", ");
Strings split(std::string_view text, char separator);
std::string_view trimmed(std::string_view text);
std::string lowered(std::string_view text);
std::string replaced(std::string text, std::string_view from, std::string_view to);
// Truncates the text at a character boundary, and marks the cut.
std::string shortened(std::string_view text, std::size_t maxBytes = 60);
std::string randomHex(std::size_t digits);

// The candidate that `name` is most likely a misspelling of.
std::optional<std::string> closestName(std::string_view name, const Strings& candidates);
// Returns the ending for an error message: " Did you mean 'x'?", or else a short list of the candidates.
std::string suggestion(std::string_view name, const Strings& candidates);

template <typename Map>
Strings keysOf(const Map& map)
{
    Strings keys;
    keys.reserve(map.size());
    for (const auto& entry : map)
        keys.push_back(entry.first);
    return keys;
}

template <typename Range, typename Value>
bool contains(const Range& range, const Value& value)
{
    for (const auto& item : range) {
        if (item == value)
            return true;
    }
    return false;
}

} // namespace trainyard
