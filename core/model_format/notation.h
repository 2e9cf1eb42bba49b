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
    int firstYear = 0; // of the hundred that two-digit years stand for; 0 if unknown
    std::string dateFormat;
    std::optional<Strings> missing; // in lower case, in place of the usual words

    // These take trimmed text. A placeholder, such as "-", is missing among numbers but a value among words.
    bool isMissingWord(std::string_view text) const;
    static bool isPlaceholder(std::string_view text);

    void setDateFormat(std::string format);
    void setMissing(const Json& words);

    // Holds only what is known.
    Json toJson() const;
    static Notation fromJson(const Json& json);
    bool operator==(const Notation&) const = default;
};

// By the column's name in lower case.
using Notations = std::map<std::string, Notation>;

// A Parquet file has them in its metadata, under this key.
constexpr auto kNotationsKey = "trainyard.notations";
std::string notationsText(const Notations& notations);
Notations parseNotations(std::string_view text);

} // namespace trainyard
