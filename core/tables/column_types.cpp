#include "tables/column_types.h"

#include "protocol/missing_words.h"

#include <algorithm>
#include <array>

namespace trainyard {
namespace {

// How a cell is spelled.
enum class Kind : std::uint8_t {
    Integer,
    PointOrThousands, // 1.234
    CommaOrThousands, // 1,234
    DecimalPoint,     // 1.5, 1e-3, 1,234.5
    DecimalComma,     // 1,5 and 1.234,5
    Identifier,       // 007, or too many digits for an integer
    WithUnit,         // $12, 5%
    Missing,
    Placeholder, // missing among numbers, but a value among words: "-", "None"
    Boolean,
    IsoDate,
    IsoTimestamp,
    OtherDate,
    CountryCode, // two capitals: among these, NA is Namibia
    Text,
};
using enum Kind;

constexpr std::array kNumberKinds = {Integer,      PointOrThousands, CommaOrThousands, DecimalPoint,
                                     DecimalComma, Identifier,       WithUnit};
constexpr std::array kDateKinds = {IsoDate, IsoTimestamp, OtherDate};

// Characters that only group digits: spaces of several widths, and apostrophes.
constexpr auto kGrouping = R"([ \x{00A0}\x{202F}'’])";
constexpr auto kUnit = R"([ \x{00A0}]?[$€£¥%][ \x{00A0}]?)";

const std::vector<std::pair<Kind, std::string>> kSpellings = {
    {Integer, R"([+\-−]?(0|[1-9]\d{0,17}))"},
    {PointOrThousands, R"([+\-−]?[1-9]\d{0,2}\.\d{3})"},
    {DecimalPoint, R"([+\-−]?((\d+\.\d*|\.\d+)([eE][+-]?\d+)?|\d+[eE][+-]?\d+|(?i:inf(inity)?)))"},
    {CommaOrThousands, R"([+\-−]?[1-9]\d{0,2},\d{3})"},
    {DecimalComma, R"([+\-−]?\d+,\d+([eE][+-]?\d+)?)"},
    {Identifier, R"([+-]?\d+)"},
    {Integer, phrase(R"([+\-−]?[1-9]\d{0,2}(%1\d{3}){1,5})", kGrouping)},
    {DecimalPoint, phrase(R"([+\-−]?[1-9]\d{0,2}((,\d{3})+(\.\d+)?|(%1\d{3})+\.\d+))", kGrouping)},
    {DecimalComma, phrase(R"([+\-−]?[1-9]\d{0,2}((\.\d{3})+(,\d+)?|(%1\d{3})+,\d+))", kGrouping)},
    {WithUnit, phrase(R"([+\-−]?(%1-?\d[\d., ]*|\d[\d., ]*%1))", kUnit)},
    {Boolean, "(?i:true|false)"},
    {IsoDate, R"(\d{4}[-/]\d\d?[-/]\d\d?)"},
    {IsoTimestamp, R"(\d{4}[-/]\d\d?[-/]\d\d?[ T]\d\d?:\d\d(:\d\d(\.\d+)?)? ?(Z|UTC|[+-]\d\d(:?\d\d)?)?)"},
    // \pL for a month's letters would make the pattern so large that it doubles the time to read a table.
    {OtherDate,
     R"((\d\d?[-/]\d\d?[-/](\d\d|\d{4})|\d\d?\.\d\d?\.\d{4}|\d\d\.\d\d\.\d\d|\d\d?[ -][^\x00-\x40]{3,9}[ -](\d\d|\d{4})|)"
     R"([^\x00-\x40]{3,9} \d\d?,? \d{4})( \d\d?:\d\d(:\d\d)?( [AP]M)?)?)"},
    {CountryCode, "[A-Z]{2}"},
};

Strings otherDateFormats()
{
    Strings formats;
    // Two-digit years come first: %Y would read 24 as the year 24.
    for (const auto* year : {"%y", "%Y"}) {
        for (const auto* day : {"%d/%m/", "%m/%d/", "%d.%m.", "%d-%m-", "%m-%d-", "%d %b ", "%d %B ",
                                "%d-%b-", "%b %d, ", "%B %d, ", "%b %d ", "%B %d "}) {
            for (const auto* time : {"", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p"})
                formats.push_back(std::string(day) + year + time);
        }
    }
    return formats;
}

struct Occurrences {
    std::int64_t count = 0;
    std::int64_t firstRow = 0;
    std::string firstValue;
};

struct Profile {
    std::string name;
    std::string cell; // its column in `cells`
    std::map<Kind, Occurrences> kinds;

    // The name as a pipeline file must spell it.
    std::string key() const
    {
        return name.find_first_of(",:[]{}#&*!|>'\"%@?\n") == std::string::npos ? name : jsonText(name);
    }

    bool has(Kind kind) const { return kinds.contains(kind); }

    template <typename Kinds>
    std::int64_t count(const Kinds& wanted) const
    {
        std::int64_t total = 0;
        for (const auto& [kind, seen] : kinds)
            total += contains(wanted, kind) ? seen.count : 0;
        return total;
    }

    std::int64_t valueCount() const
    {
        std::int64_t total = 0;
        for (const auto& [kind, seen] : kinds)
            total += kind == Missing || kind == Placeholder ? 0 : seen.count;
        return total;
    }

    // The earliest value that is of none of these kinds.
    template <typename Kinds>
    const Occurrences* firstOutside(const Kinds& allowed) const
    {
        const Occurrences* first = nullptr;
        for (const auto& [kind, seen] : kinds) {
            const bool fits = contains(allowed, kind) || kind == Missing || kind == Placeholder;
            if (!fits && (!first || seen.firstRow < first->firstRow))
                first = &seen;
        }
        return first;
    }

    Error errorAt(const Occurrences& place, const std::string& message) const
    {
        return badInput(phrase("Row %1, column '%2': '%3' %4", place.firstRow, name,
                               shortened(place.firstValue), message));
    }
};

class ColumnTyper {
public:
    ColumnTyper(Duck& duck, const CellSource& source, const WorkerJob& job)
        : m_duck(duck),
          m_job(job),
          m_semicolons(source.semicolonSeparated),
          m_requested(requestedTypes(source.names, job))
    {
        for (const auto& word : job.option("missing").is_null() ? kMissingWords : job.texts("missing"))
            m_missingWords.push_back(lowered(word));
        for (std::size_t i = 0; i < source.names.size(); ++i) {
            if (!source.names[i].empty())
                m_profiles.push_back({source.names[i], phrase("c%1", i), {}});
        }
        profileColumns();
    }

    std::string select()
    {
        Strings columns;
        for (const auto& column : m_profiles)
            columns.push_back(phrase("%1 AS %2", conversion(column), sqlName(column.name)));
        return phrase("SELECT %1 FROM cells", join(columns));
    }

private:
    // All columns in one query, so that the patterns are compiled once.
    void profileColumns()
    {
        std::string kind = phrase("CASE WHEN lower(value) IN %1 THEN %2 WHEN lower(value) IN %3 THEN %4",
                                  sqlTextList(m_missingWords), static_cast<int>(Missing),
                                  sqlTextList(kPlaceholders), static_cast<int>(Placeholder));
        for (const auto& [spelled, pattern] : kSpellings)
            kind += phrase(" WHEN regexp_full_match(value, %1) THEN %2", sqlText(pattern),
                           static_cast<int>(spelled));
        kind += phrase(" ELSE %1 END", static_cast<int>(Text));

        Strings cells;
        for (const auto& column : m_profiles)
            cells.push_back(column.cell);
        for (const auto& row : m_duck.query(phrase("SELECT place, %1 AS kind, count(*), min(position), "
                                                   "arg_min(value, position) FROM (SELECT position, "
                                                   "unnest(range(%2)) AS place, unnest([%3]) AS value FROM "
                                                   "cells) WHERE value IS NOT NULL GROUP BY place, kind",
                                                   kind, cells.size(), join(cells)))) {
            m_profiles.at(std::stoul(row[0])).kinds[static_cast<Kind>(std::stoi(row[1]))] = {
                std::stoll(row[2]), std::stoll(row[3]), row[4]};
        }
    }

    std::string conversion(const Profile& column)
    {
        const auto request = m_requested.find(lowered(column.name));
        const std::string type = request == m_requested.end() ? inferredType(column) : request->second;
        if (type == "text")
            return textConversion(column);

        std::string value = column.cell;
        if (column.has(Missing) || column.has(Placeholder)) {
            value = phrase("CASE WHEN lower(%1) NOT IN %2 AND lower(%1) NOT IN %3 THEN %1 END", column.cell,
                           sqlTextList(m_missingWords), sqlTextList(kPlaceholders));
            noteMissing(column, column.has(Missing) ? Missing : Placeholder);
        }
        std::string converted = type == "date" || type == "timestamp" ? dateConversion(column, value, type)
                                : type == "boolean" ? phrase("try_cast(%1 AS BOOLEAN)", value)
                                                    : numberConversion(column, value, type);
        const bool fitsBySpelling = request == m_requested.end() && column.count(kDateKinds) == 0;
        if (const auto misfit = fitsBySpelling ? std::nullopt
                                               : firstRowWhere(column, phrase("%1 IS NOT NULL AND %2 IS NULL",
                                                                              value, converted)))
            throw column.errorAt(*misfit, phrase("is not a valid %1. %2", type, advice(column)));
        return converted;
    }

    std::string inferredType(const Profile& column) const
    {
        const auto values = column.valueCount();
        if (values == 0)
            return column.has(Placeholder) ? "text" : "number";
        if (column.count(kNumberKinds) * 2 > values) {
            if (const auto* misfit = column.firstOutside(kNumberKinds))
                throw column.errorAt(*misfit,
                                     "is not a number, but most of the column is. " + advice(column));
            if (column.has(WithUnit)) {
                throw column.errorAt(
                    column.kinds.at(WithUnit),
                    phrase("has a currency or percent sign. Set `types: {%1: number}` to drop "
                           "the sign, or `types: {%1: text}`.",
                           column.key()));
            }
            if (column.has(Identifier) && !column.firstOutside(std::array{Integer, Identifier})) {
                logLine(phrase("Column '%1' is read as text, to keep values such as %2 as they are written.",
                               column.name, column.kinds.at(Identifier).firstValue));
                return "text";
            }
            return column.firstOutside(std::array{Integer}) ? "number" : "integer";
        }
        if (column.count(kDateKinds) * 2 > values) {
            if (const auto* misfit = column.firstOutside(kDateKinds))
                throw column.errorAt(*misfit, "is not a date, but most of the column is. " + advice(column));
            return firstRowWhere(column, phrase("contains(%1, ':')", column.cell)) ? "timestamp" : "date";
        }
        return column.firstOutside(std::array{Boolean}) ? "text" : "boolean";
    }

    std::string textConversion(const Profile& column) const
    {
        if (!column.has(Missing))
            return column.cell;
        const Strings kept = valuesThatOnlyLookMissing(column);
        if (kept.empty())
            noteMissing(column, Missing);
        return phrase("CASE WHEN lower(%1) NOT IN %2 OR %1 IN %3 THEN %1 END", column.cell,
                      sqlTextList(m_missingWords), sqlTextList(kept));
    }

    Strings valuesThatOnlyLookMissing(const Profile& column) const
    {
        // For a model, training has settled this, so that a row's answer does not depend on the rows beside
        // it.
        for (const auto& input : m_job.option("model_inputs")) {
            if (lowered(plainText(input.at("name"))) == lowered(column.name))
                return input.value("categories", Strings());
        }
        const bool countries = m_job.option("missing").is_null() && column.has(CountryCode) &&
                               !column.firstOutside(std::array{CountryCode});
        return countries ? Strings{"NA"} : Strings();
    }

    std::string numberConversion(const Profile& column, const std::string& value,
                                 const std::string& type) const
    {
        std::string digits = phrase("replace(regexp_replace(%1, %2, '', 'g'), '−', '-')", value,
                                    sqlText(phrase("%1|%2", kUnit, kGrouping)));
        // Most numbers need no cleaning.
        digits =
            phrase(usesDecimalComma(column) ? "replace(replace(%1, '.', ''), ',', '.')"
                                            : "if(try_cast(%2 AS DOUBLE) IS NULL, replace(%1, ',', ''), %2)",
                   digits, value);
        if (type == "number")
            return phrase("try_cast(%1 AS DOUBLE)", digits);
        // A cast alone would round 1.5.
        return phrase("CASE WHEN try_cast(%1 AS DOUBLE) % 1 = 0 THEN try_cast(%1 AS BIGINT) END", digits);
    }

    bool usesDecimalComma(const Profile& column) const
    {
        const std::string chosen = m_job.text("decimal");
        const bool point = chosen == "point" || (chosen.empty() && column.has(DecimalPoint));
        const bool comma = chosen == "comma" || (chosen.empty() && !point && column.has(DecimalComma));
        if (point || comma) {
            if (const Kind other = point ? DecimalComma : DecimalPoint; column.has(other)) {
                throw column.errorAt(
                    column.kinds.at(other),
                    phrase("does not fit the decimal %1 of the other numbers.", point ? "point" : "comma"));
            }
            return comma;
        }
        if (column.has(WithUnit) &&
            firstRowWhere(column, phrase(R"(regexp_matches(%1, ',(\d\d?|\d{4,})(\D|$)'))", column.cell)))
            return true;
        if (!column.has(PointOrThousands) && !column.has(CommaOrThousands))
            return false;

        const auto anyColumnHas = [&](Kind kind) {
            return std::ranges::any_of(m_profiles, [&](const Profile& other) { return other.has(kind); });
        };
        if (anyColumnHas(DecimalComma) != anyColumnHas(DecimalPoint))
            return anyColumnHas(DecimalComma);
        if (!column.has(CommaOrThousands) && !m_semicolons && !anyColumnHas(DecimalComma))
            return false;
        throw column.errorAt(
            column.kinds.at(column.has(CommaOrThousands) ? CommaOrThousands : PointOrThousands),
            "could be a fraction or a number in the thousands. Set `decimal: point` or "
            "`decimal: comma`.");
    }

    std::string dateConversion(const Profile& column, const std::string& value, const std::string& type) const
    {
        const auto parsedAs = [&](const Strings& formats) {
            Strings attempts{phrase(
                R"(CASE WHEN regexp_matches(%1, '^\d{4}\D') THEN try_cast(regexp_replace(%1, '([ T]\d\d?:\d\d)( ?[Z+-])', '\1:00\2') AS TIMESTAMPTZ)::TIMESTAMP END)",
                value)};
            for (const auto& format : formats)
                attempts.push_back(phrase("try_strptime(%1, %2)", value, sqlText(format)));
            return phrase("coalesce(%1)::%2", join(attempts), duckType(type));
        };
        if (const std::string chosen = m_job.text("date_format"); !chosen.empty())
            return parsedAs({chosen});
        if (!column.has(OtherDate))
            return parsedAs({});

        Strings dayFirst;
        Strings monthFirst;
        for (const auto& format : otherDateFormats()) {
            if (!format.starts_with("%m"))
                dayFirst.push_back(format);
            if (!format.starts_with("%d/") && !format.starts_with("%d-%m"))
                monthFirst.push_back(format);
        }
        const auto fitsAll = [&](const Strings& formats) {
            return !firstRowWhere(column, phrase("%1 IS NOT NULL AND %2 IS NULL", value, parsedAs(formats)));
        };
        if (!fitsAll(monthFirst))
            return parsedAs(dayFirst);
        const auto differing =
            firstRowWhere(column, phrase("%1 != %2", parsedAs(dayFirst), parsedAs(monthFirst)));
        if (differing && fitsAll(dayFirst)) {
            throw column.errorAt(*differing,
                                 "could have the day or the month first. Set `date_format`, such as "
                                 "'%d/%m/%Y' or '%m/%d/%Y'.");
        }
        return parsedAs(monthFirst);
    }

    std::optional<Occurrences> firstRowWhere(const Profile& column, const std::string& condition) const
    {
        const auto rows =
            m_duck.query(phrase("SELECT position, %1 FROM cells WHERE %2 LIMIT 1", column.cell, condition));
        if (rows.empty())
            return std::nullopt;
        return Occurrences{1, std::stoll(rows[0][0]), rows[0][1]};
    }

    static void noteMissing(const Profile& column, Kind kind)
    {
        const auto& seen = column.kinds.at(kind);
        logLine(phrase("Column '%1': values such as '%2' (row %3) are read as missing.", column.name,
                       seen.firstValue, seen.firstRow));
    }

    static std::string advice(const Profile& column)
    {
        return phrase(
            "Correct it, list it under `missing`, set `types: {%1: text}`, or set `skip_rows: 1` if it is "
            "in a row of units below the header.",
            column.key());
    }

    Duck& m_duck;
    const WorkerJob& m_job;
    bool m_semicolons;
    std::map<std::string, std::string> m_requested;
    Strings m_missingWords;
    std::vector<Profile> m_profiles;
};

} // namespace

std::string duckType(const std::string& type)
{
    static const std::map<std::string, std::string> types = {
        {"text", "VARCHAR"},    {"integer", "BIGINT"}, {"number", "DOUBLE"},
        {"boolean", "BOOLEAN"}, {"date", "DATE"},      {"timestamp", "TIMESTAMP"}};
    return types.at(type);
}

std::map<std::string, std::string> requestedTypes(const Strings& names, const WorkerJob& job)
{
    Columns columns;
    for (const auto& name : names)
        columns.push_back({name, {}});
    std::map<std::string, std::string> types;
    // A model asks for the types that it was trained on, and leaves the other columns alone.
    const Json& modelInputs = job.option("model_inputs");
    for (const auto& name : modelInputs.is_null() ? Strings() : names)
        types[lowered(name)] = "text";
    for (const auto& input : modelInputs) {
        const std::string name = lowered(plainText(input.at("name")));
        if (input.at("type") == "image")
            types.erase(name);
        else
            types[name] = input.at("type") == "integer" ? "number" : input.at("type");
    }
    for (const auto& [name, type] : job.option("types").items())
        types[lowered(requireColumn(columns, name, "types").name)] = type;
    return types;
}

std::string typedSelect(Duck& duck, const CellSource& source, const WorkerJob& job)
{
    return ColumnTyper(duck, source, job).select();
}

} // namespace trainyard
