#pragma once

#include "base/text.h"

#include <algorithm>

namespace trainyard {

inline bool isAsciiDigit(char c)
{
    return c >= '0' && c <= '9';
}

// `lower` is in lower case. Only ASCII letters may differ in case.
inline bool isWord(std::string_view text, std::string_view lower)
{
    return std::ranges::equal(
        text, lower, [](char c, char wanted) { return (c >= 'A' && c <= 'Z' ? c + 32 : c) == wanted; });
}

template <typename Words>
bool isOneOf(std::string_view text, const Words& words)
{
    return std::ranges::any_of(words, [&](std::string_view word) { return isWord(text, word); });
}

// Trims spaces, including non-breaking ones.
std::string_view unpadded(std::string_view text);
// Converts to lower case, also outside ASCII.
std::string caseFolded(std::string_view text);
// Parses true, yes, t, y, 1 and their opposites.
std::optional<bool> truthOf(std::string_view text);
// A name's words in lower case: "CustomerID" and "customer_id" both give customer and id.
Strings wordsOf(std::string_view name);

} // namespace trainyard
