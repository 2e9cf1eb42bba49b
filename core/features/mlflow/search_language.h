#pragma once

#include "base/text.h"

#include <map>
#include <variant>

// MLflow's language for filters and orderings. Its meaning is that of MLflow's store on SQLite.
namespace trainyard {

struct SearchField {
    enum class Kind : std::uint8_t { Attribute, Metric, Param, Tag, Dataset };

    Kind kind = Kind::Attribute;
    std::string key;

    bool operator==(const SearchField&) const = default;
};

// What an item has in a field: nothing, a number, a text, or several texts of which any may match.
using SearchValue = std::variant<std::monostate, double, std::string_view, std::vector<std::string_view>>;

// The fields that one kind of item has.
struct SearchGrammar {
    std::vector<SearchField::Kind> kinds; // besides attributes
    Strings texts;                        // attributes
    Strings numbers;
    std::map<std::string, std::string> aliases; // of attributes
};

struct SearchCondition {
    enum class Comparator : std::uint8_t {
        Equal,
        Unequal,
        Less,
        AtMost,
        Greater,
        AtLeast,
        Like,
        LikeInAnyCase,
        In,
        NotIn,
        Absent,
        Present
    };

    bool holdsFor(const SearchValue& value) const;

    SearchField field;
    Comparator comparator = Comparator::Equal;
    double number = 0;
    Strings texts; // one, or a sorted list
};

struct SearchOrder {
    SearchField field;
    bool ascending = true;
};

// Both throw an error that says what was expected, and where.
std::vector<SearchCondition> parseSearchFilter(std::string_view filter, const SearchGrammar& grammar);
SearchOrder parseSearchOrder(std::string_view clause, const SearchGrammar& grammar);

// Negative if `left` comes first. In either direction, NaN follows the numbers, and what is missing is last.
int compareInOrder(const SearchValue& left, const SearchValue& right, bool ascending);

} // namespace trainyard
