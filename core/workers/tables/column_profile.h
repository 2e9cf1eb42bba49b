#pragma once

#include "model_format/dates.h"
#include "model_format/numbers.h"
#include "workers/tables/cells.h"
#include "workers/tables/reading_options.h"

#include <array>
#include <set>

namespace trainyard {

enum class ValueKind : std::uint8_t { Empty, Missing, Placeholder, Number, Date, Boolean, Text };

struct ScannedCell {
    Cell cell;
    std::string_view text; // without padding
    ValueKind kind = ValueKind::Empty;
    WrittenNumber number;
    WrittenDate date;

    // Uses only the missing words and the date format of `notation`.
    void scan(const Cell& written, const Notation& notation, std::optional<ColumnType> type);
};

// Where a value stands, for a message.
struct CellPlace {
    const CellSource* file = nullptr; // null for a file that an earlier run read
    std::int64_t row = 0;
};

// Counts the values of some kind, and remembers the first one.
struct Sightings {
    std::int64_t count = 0;
    CellPlace place;
    std::string value;

    void add(std::string_view text, const CellPlace& at)
    {
        if (count++ == 0)
            std::tie(place, value) = std::pair(at, shortened(text));
    }
    explicit operator bool() const { return count > 0; }
    // "Row 3, column 'a': 'x' MESSAGE"
    Error error(const std::string& column, const std::string& message) const;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sightings, count, value)

// What a column's values in one file show about their notation.
struct NotationEvidence {
    Sightings point;
    Sightings comma;
    Sightings doubtfulPoint;
    Sightings doubtfulComma;
    Sightings doubtfulPrice; // 1.200 €
    Sightings dayFirst;
    Sightings monthFirst;
    Sightings openOrder;
    Sightings openCentury;
    bool hasComma = false;
    bool hasPercentSign = false;
    bool hasPercentCell = false;
    std::array<bool, 10> decades{}; // the decades that occur among two-digit years

    // The column's sum under each decimal mark, for detecting a row of totals.
    struct Sum {
        double all = 0;
        double last = 0;
        double largestBefore = 0;
    };
    std::array<Sum, 2> sums;
    std::int64_t addends = 0;
    std::int64_t gaps = 0;
    ValueKind lastKind = ValueKind::Empty;

    void add(const ScannedCell& scanned, const CellPlace& at);
    // Whether the last value is the sum of those above it.
    bool endsInSum() const;
};

// What a column's values in all files show about its type.
class ColumnProfile {
public:
    explicit ColumnProfile(std::string name) : m_name(std::move(name)) {}

    void add(const ScannedCell& scanned, const CellPlace& at);
    // Throws where a few values do not fit the rest, and names the option that settles it.
    ColumnType inferType() const;
    // Whether the column holds country codes, so that NA means Namibia rather than "missing".
    bool holdsCountries(const ColumnRequest& request) const;
    void logDecisions(ColumnType type, const ColumnRequest& request) const;

    const std::string& name() const { return m_name; }
    std::string advice() const;

    NLOHMANN_DEFINE_TYPE_INTRUSIVE(ColumnProfile, m_kinds, m_words, m_codes, m_percents, m_otherCurrency,
                                   m_paddedFractions, m_decimalPlaces, m_integers, m_footnotes, m_countries,
                                   m_strings, m_currency, m_beyondOne, m_hasTime)

private:
    const Sightings& of(ValueKind kind) const { return m_kinds[static_cast<std::size_t>(kind)]; }
    std::int64_t valueCount() const;
    bool isMixed(ValueKind commonest) const;
    void refuseMisfits(ValueKind commonest, const std::string& noun) const;
    ColumnType numberType() const;
    void addNumber(const ScannedCell& scanned, const CellPlace& at);
    std::string key() const;

    std::string m_name;
    std::array<Sightings, 7> m_kinds;
    Strings m_words; // the first few different ones
    Sightings m_codes;
    Sightings m_percents;
    Sightings m_otherCurrency;
    Sightings m_paddedFractions; // strings such as "1.10"
    std::set<std::size_t> m_decimalPlaces;
    std::int64_t m_integers = 0;
    std::int64_t m_footnotes = 0; // values such as (1)
    std::int64_t m_countries = 0;
    std::int64_t m_strings = 0;
    char m_currency = 0;
    bool m_beyondOne = false; // some number without a percent sign is outside -1 to 1
    bool m_hasTime = false;
};

} // namespace trainyard
