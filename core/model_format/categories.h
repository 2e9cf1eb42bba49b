#pragma once

#include "model_format/notation.h"

#include <array>
#include <unordered_map>

namespace trainyard {

// Returns a key that is equal for all spellings of one value: padded or not, in any letter case, 2 and 2.0,
// 007 and 7, 5% and 0.05, or one day in two formats.
std::string spellingKey(std::string_view text, const Notation& notation = {});

// Finds which of some known values a text stands for. The closest spelling wins, so values that were known as
// different stay different.
class Categories {
public:
    enum class Matching : std::uint8_t { AnySpelling, PaddingOnly };

    Categories() = default;
    // `others` are further known values, which must not match any of the `names`.
    explicit Categories(const Strings& names, const Strings& others = {},
                        Matching matching = Matching::AnySpelling);

    // Returns nothing for an unknown value, or for one that matches two categories equally well.
    std::optional<std::size_t> find(std::string_view text, const Notation& notation = {}) const;

private:
    struct Hash : std::hash<std::string_view> {
        using is_transparent = void;
    };
    using Places = std::unordered_map<std::string, std::optional<std::size_t>, Hash, std::equal_to<>>;

    std::vector<Places> m_levels; // from the exact text to the loosest match
};

// Whether two lists hold the same classes, in any order and spelling.
bool areSameClasses(const Strings& some, const Strings& others);

// Which of two classes a person means by "positive": a yes-like word, or else the rarer one, or else the
// second.
std::size_t positiveOf(const Strings& classes, const std::array<std::int64_t, 2>& counts);

} // namespace trainyard
