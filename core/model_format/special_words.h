#pragma once

#include <array>
#include <string_view>

// Texts that stand for something else than themselves, in lower case.
namespace trainyard {

inline constexpr auto kMissingWords =
    std::to_array<std::string_view>({"na", "n/a", "nan", "null", "<na>", "#n/a", "\\n", "#div/0!", "#value!",
                                     "#ref!", "#name?", "#num!", "#null!"});
// These are missing values only among numbers.
inline constexpr auto kPlaceholders =
    std::to_array<std::string_view>({"-", "--", "–", "—", "?", ".", "none", "nat", "n.a.", "missing"});
inline constexpr auto kTrueWords = std::to_array<std::string_view>({"true", "yes", "t", "y", "1", "1.0"});
inline constexpr auto kFalseWords = std::to_array<std::string_view>({"false", "no", "f", "n", "0", "0.0"});

} // namespace trainyard
