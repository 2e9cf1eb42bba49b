#include "workers/tables/column_profile.h"

#include "model_format/words.h"

#include <cmath>

namespace trainyard {
namespace {

constexpr std::size_t kFewWords = 3;
constexpr std::array kValueKinds = {ValueKind::Number, ValueKind::Date, ValueKind::Boolean, ValueKind::Text};

bool isCapital(char c)
{
    return c >= 'A' && c <= 'Z';
}

template <typename Value>
bool assigned(Value& to, const std::optional<Value>& found)
{
    if (found)
        to = *found;
    return found.has_value();
}

} // namespace

void ScannedCell::scan(const Cell& written, const Notation& notation, std::optional<ColumnType> type)
{
    using enum ValueKind;
    cell = written;
    text = unpadded(written.text);
    const bool wantsDate = type == ColumnType::Date || type == ColumnType::Timestamp;
    const auto fitsFormat = [&] {
        return !notation.dateFormat.empty() && assigned(date, scanDate(text, notation.dateFormat));
    };
    const bool stored = cell.type == CellType::Number || cell.type == CellType::Percent;
    if (text.empty())
        kind = Empty;
    else if ((notation.missing || !isAsciiDigit(text[0])) && notation.isMissingWord(text))
        kind = Missing;
    else if (type == ColumnType::Text)
        kind = Text;
    else if (!(wantsDate && fitsFormat()) &&
             assigned(number, stored ? scanStoredNumber(text) : scanNumber(text)))
        kind = Number;
    else if (fitsFormat() || assigned(date, scanDate(text)))
        kind = Date;
    else if (Notation::isPlaceholder(text))
        kind = Placeholder;
    else
        kind = isWord(text, "true") || isWord(text, "false") ? Boolean : Text;
}

Error Sightings::error(const std::string& column, const std::string& message) const
{
    return badInput(phrase("%1Row %2, column '%3': '%4' %5",
                           !place.file || place.file->label.empty() ? "" : place.file->label + ": ",
                           place.row, column, value, message));
}

void NotationEvidence::add(const ScannedCell& scanned, const CellPlace& at)
{
    lastKind = scanned.kind;
    gaps += scanned.kind == ValueKind::Empty ? 1 : 0;
    if (scanned.kind == ValueKind::Date) {
        const WrittenDate& date = scanned.date;
        if (date.shows() != DateOrder::Unknown)
            (date.shows() == DateOrder::DayFirst ? dayFirst : monthFirst).add(scanned.text, at);
        else if (date.hasOpenOrder())
            openOrder.add(scanned.text, at);
        if (date.shortYear)
            decades[static_cast<std::size_t>(date.year / 10)] = true;
        if (date.hasOpenCentury())
            openCentury.add(scanned.text, at);
    }
    if (scanned.kind != ValueKind::Number)
        return;
    const WrittenNumber& number = scanned.number;
    if (number.shows != DecimalMark::Unknown)
        (number.shows == DecimalMark::Point ? point : comma).add(scanned.text, at);
    else if (number.doubt == DecimalMark::Comma)
        doubtfulComma.add(scanned.text, at);
    else if (number.doubt == DecimalMark::Point)
        (number.currency != 0 ? doubtfulPrice : doubtfulPoint).add(scanned.text, at);
    hasComma = hasComma || number.hasComma;
    hasPercentSign = hasPercentSign || number.percent;
    hasPercentCell = hasPercentCell || scanned.cell.type == CellType::Percent;

    addends += number.value != 0 ? 1 : 0;
    for (std::size_t mark = 0; mark < sums.size(); ++mark) {
        Sum& sum = sums[mark];
        sum.largestBefore = std::max(sum.largestBefore, std::abs(sum.last));
        sum.last =
            number.value * (number.doubt == (mark == 0 ? DecimalMark::Comma : DecimalMark::Point) ? 1000 : 1);
        sum.all += sum.last;
    }
}

bool NotationEvidence::endsInSum() const
{
    constexpr std::int64_t kLeastAddends = 4;
    return lastKind == ValueKind::Number && addends >= kLeastAddends &&
           std::ranges::any_of(sums, [](const Sum& sum) {
               return std::abs(sum.last) > sum.largestBefore &&
                      std::abs(sum.all - 2 * sum.last) <= 1e-5 * std::abs(sum.last);
           });
}

void ColumnProfile::add(const ScannedCell& scanned, const CellPlace& at)
{
    const std::string_view text = scanned.text;
    m_kinds[static_cast<std::size_t>(scanned.kind)].add(text, at);
    if (scanned.kind == ValueKind::Number) {
        addNumber(scanned, at);
    } else if (scanned.kind == ValueKind::Date) {
        m_hasTime = m_hasTime || scanned.date.hasTime;
    } else if (scanned.kind == ValueKind::Text) {
        m_countries += text.size() == 2 && std::ranges::all_of(text, isCapital) ? 1 : 0;
        if (m_words.size() <= kFewWords && !contains(m_words, text))
            m_words.emplace_back(text);
    }
}

void ColumnProfile::addNumber(const ScannedCell& scanned, const CellPlace& at)
{
    const WrittenNumber& number = scanned.number;
    const std::string_view text = scanned.text;
    if (number.form == WrittenNumber::Form::Integer) {
        ++m_integers;
        m_footnotes += number.bracketed ? 1 : 0;
    } else if (number.form == WrittenNumber::Form::Code) {
        m_codes.add(text, at);
    }
    if (number.percent)
        m_percents.add(text, at);
    else if (scanned.cell.type != CellType::Percent)
        m_beyondOne = m_beyondOne || std::abs(number.value) > 1;
    if (m_currency == 0)
        m_currency = number.currency;
    else if (number.currency != 0 && number.currency != m_currency)
        m_otherCurrency.add(text, at);
    if (scanned.cell.type != CellType::String)
        return;
    ++m_strings;
    if (const auto point = text.find('.'); point != std::string_view::npos && isAsciiDigit(text.back())) {
        m_decimalPlaces.insert(text.size() - point - 1);
        if (text.size() - point > 2 && text.back() == '0')
            m_paddedFractions.add(text, at);
    }
}

std::int64_t ColumnProfile::valueCount() const
{
    std::int64_t count = 0;
    for (const ValueKind kind : kValueKinds)
        count += of(kind).count;
    return count;
}

// Many different words among numbers make a column of codes. A few, even if they recur, are mistakes or mean
// "missing".
bool ColumnProfile::isMixed(ValueKind commonest) const
{
    return m_words.size() > kFewWords && (valueCount() - of(commonest).count) * 20 > valueCount();
}

void ColumnProfile::refuseMisfits(ValueKind commonest, const std::string& noun) const
{
    const Sightings* first = nullptr;
    for (const ValueKind kind : kValueKinds) {
        if (kind != commonest && of(kind) && (!first || of(kind).place.row < first->place.row))
            first = &of(kind);
    }
    if (first)
        throw first->error(m_name, phrase("is not a %1, but most of the column is. %2", noun, advice()));
}

ColumnType ColumnProfile::numberType() const
{
    const std::int64_t numbers = of(ValueKind::Number).count;
    const std::string choice =
        phrase("Set `types: {%1: number}` to drop the signs, or `types: {%1: text}`.", key());
    if (m_otherCurrency)
        throw m_otherCurrency.error(m_name, "is in another currency than the values above it. " + choice);
    if (m_percents && (m_beyondOne || m_currency != 0))
        throw m_percents.error(m_name, "has a percent sign, and other values have none. " + choice);
    // As numbers, "1.10" and "1.1" would be one.
    const bool versions = m_strings == numbers && m_paddedFractions && m_decimalPlaces.size() > 1;
    if (versions || m_footnotes == numbers || (m_codes && m_codes.count + m_integers == numbers))
        return ColumnType::Text;
    return m_integers == numbers ? ColumnType::Integer : ColumnType::Number;
}

ColumnType ColumnProfile::inferType() const
{
    const std::int64_t values = valueCount();
    if (values == 0)
        return of(ValueKind::Placeholder) ? ColumnType::Text : ColumnType::Number;
    if (of(ValueKind::Number).count * 2 > values && !isMixed(ValueKind::Number)) {
        refuseMisfits(ValueKind::Number, "number");
        return numberType();
    }
    if (of(ValueKind::Date).count * 2 > values && !isMixed(ValueKind::Date)) {
        refuseMisfits(ValueKind::Date, "date");
        return m_hasTime ? ColumnType::Timestamp : ColumnType::Date;
    }
    return of(ValueKind::Boolean).count == values ? ColumnType::Boolean : ColumnType::Text;
}

bool ColumnProfile::holdsCountries(const ColumnRequest& request) const
{
    return !request.chosen.missing && !request.learned && m_countries > 0 && m_countries == valueCount();
}

void ColumnProfile::logDecisions(ColumnType type, const ColumnRequest& request) const
{
    const bool isText = type == ColumnType::Text;
    const Sightings& missing =
        of(isText || of(ValueKind::Missing) ? ValueKind::Missing : ValueKind::Placeholder);
    if (missing && !holdsCountries(request))
        logLine(phrase("Column '%1': values such as '%2' (row %3) are read as missing.", m_name,
                       missing.value, missing.place.row));
    if (request.type)
        return;
    if (isText && of(ValueKind::Number).count * 2 > valueCount()) {
        const Sightings& odd = of(ValueKind::Text) ? of(ValueKind::Text)
                               : m_codes           ? m_codes
                               : m_paddedFractions ? m_paddedFractions
                                                   : of(ValueKind::Number);
        logLine(phrase("Column '%1' is read as text, to keep values such as %2 as they are written.", m_name,
                       odd.value));
    } else if (!isText && m_percents) {
        logLine(phrase("Column '%1': percentages are read as fractions, so 5% is 0.05.", m_name));
    }
}

// The name as a pipeline file must spell it.
std::string ColumnProfile::key() const
{
    return m_name.find_first_of(",:[]{}#&*!|>'\"%@?\n") == std::string::npos ? m_name : jsonText(m_name);
}

std::string ColumnProfile::advice() const
{
    return phrase(
        "Correct it, list it under `missing`, set `types: {%1: text}`, or set `skip_rows: 1` if it is "
        "in a row of units below the header.",
        key());
}

} // namespace trainyard
