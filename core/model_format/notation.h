#pragma once

#include "base/json.h"
#include "base/text.h"

#include <map>

namespace trainyard {

enum class DecimalMark : std::uint8_t { Unknown, Point, Comma };
enum class DateOrder : std::uint8_t { Unknown, DayFirst, MonthFirst };

// What 5% stands for.
enum class Percent : std::uint8_t {
    Unknown,
    Fraction,    // 0.05
    Points,      // 5
    SignDropped, // 5 as text, but 0.05 as a workbook's percent cell
};

// How a column's values were written, as far as a single value cannot show it. Reading decides it, tables
// carry it, and a model keeps it for each of its columns.
struct Notation {
    DecimalMark decimal = DecimalMark::Unknown;
    Percent percent = Percent::Unknown;
    DateOrder order = DateOrder::Unknown;
    int firstYear = 0; // starts the 100 years that two-digit years fall in; 0 if unknown
    std::string dateFormat;
    std::optional<Strings> missing; // lower-case words for "missing", replacing the defaults

    // These take trimmed text. A placeholder, such as "-", means "missing" in a numeric column, but is a
    // value in a text column.
    bool isMissingWord(std::string_view text) const;
    static bool isPlaceholder(std::string_view text);

    void setDateFormat(std::string format);
    void setMissing(const Json& words);

    // Leaves out the fields that are unknown.
    Json toJson() const;
    static Notation fromJson(const Json& json);
    bool operator==(const Notation&) const = default;
};

// By the column's name in lower case.
using Notations = std::map<std::string, Notation>;

// The key under which a Parquet file's metadata holds the notations.
constexpr auto kNotationsKey = "trainyard.notations";
std::string notationsText(const Notations& notations);
Notations parseNotations(std::string_view text);

} // namespace trainyard
