#include "model_format/numbers.h"

#include "model_format/words.h"

#include <array>
#include <cmath>

namespace trainyard {
namespace {

using Form = WrittenNumber::Form;

constexpr std::size_t kMostIntegerDigits = 18;
constexpr auto kCurrencies = std::to_array<std::string_view>({"$", "£", "¥", "₹", "€"});
// The ones before this are written with a decimal point wherever they lead the number.
constexpr char kEuro = 5;
constexpr auto kSpaces = std::to_array<std::string_view>({" ", "\u00A0", "\u202F"});
constexpr auto kApostrophes = std::to_array<std::string_view>({"'", "’"});
constexpr auto kMinuses = std::to_array<std::string_view>({"-", "−"});

// Cuts one of the signs off, and returns its number from 1, or 0.
template <typename Signs>
char cutFront(std::string_view& text, const Signs& signs)
{
    for (std::size_t sign = 0; sign < signs.size(); ++sign) {
        if (text.starts_with(signs[sign])) {
            text.remove_prefix(signs[sign].size());
            return static_cast<char>(sign + 1);
        }
    }
    return 0;
}

template <typename Signs>
char cutBack(std::string_view& text, const Signs& signs)
{
    for (std::size_t sign = 0; sign < signs.size(); ++sign) {
        if (text.ends_with(signs[sign])) {
            text.remove_suffix(signs[sign].size());
            return static_cast<char>(sign + 1);
        }
    }
    return 0;
}

std::string_view cutDigits(std::string_view& text)
{
    std::size_t count = 0;
    while (count < text.size() && isAsciiDigit(text[count]))
        ++count;
    const std::string_view digits = text.substr(0, count);
    text.remove_prefix(count);
    return digits;
}

bool couldLeadThousands(std::string_view digits)
{
    return !digits.empty() && digits.size() <= 3 && digits[0] != '0';
}

bool startsLikeDate(std::string_view text)
{
    return !cutDigits(text).empty() && text.size() > 1 &&
           (text[0] == '-' || text[0] == '/' || text[0] == ':');
}

// Digits with an optional minus and point, as nearly all numbers are.
bool scanPlain(std::string_view text, WrittenNumber& number)
{
    std::string_view rest = text.substr(text.starts_with('-') ? 1 : 0);
    const std::string_view whole = cutDigits(rest);
    if (whole.empty())
        return false;
    if (rest.empty()) {
        const bool fits = whole.size() <= kMostIntegerDigits;
        number.form = !fits || (whole.size() > 1 && whole[0] == '0') ? Form::Code : Form::Integer;
        number.whole = fits ? parseInteger(text).value_or(0) : 0;
        number.value = fits ? static_cast<double>(number.whole) : parseNumber(text).value_or(HUGE_VAL);
        return true;
    }
    if (std::string_view fraction = rest.substr(1);
        rest[0] != '.' || cutDigits(fraction).size() + 1 != rest.size())
        return false;
    (couldLeadThousands(whole) && rest.size() == 4 ? number.doubt : number.shows) = DecimalMark::Point;
    number.value = parseNumber(text).value_or(0);
    return true;
}

// Leaves the digits and their separators in `text`. Returns whether the number is negative.
bool cutSigns(std::string_view& text, WrittenNumber& number)
{
    constexpr auto kPercent = std::to_array<std::string_view>({"%"});
    const auto cutUnits = [&] {
        if (number.currency == 0 && !number.percent) {
            number.currency = cutFront(text, kCurrencies);
            if (number.currency != 0 && number.currency != kEuro)
                number.shows = DecimalMark::Point;
            if (number.currency == 0)
                number.currency = cutBack(text, kCurrencies);
            number.percent =
                number.currency == 0 && (cutBack(text, kPercent) != 0 || cutFront(text, kPercent) != 0);
        }
        cutFront(text, kSpaces);
        cutBack(text, kSpaces);
        text = trimmed(text);
    };
    cutUnits();
    number.bracketed = text.size() > 2 && text.starts_with('(') && text.ends_with(')');
    bool negative = true;
    if (number.bracketed)
        text = text.substr(1, text.size() - 2);
    else if (text.ends_with('-') && text.find_first_of(".,") != std::string_view::npos)
        text.remove_suffix(1);
    else
        negative = cutFront(text, kMinuses) != 0;
    if (!negative && text.starts_with('+'))
        text.remove_prefix(1);
    cutUnits();
    return negative;
}

struct DigitGroups {
    std::vector<std::string_view> groups;
    std::string separators; // between them: '.', ',' or ' '
    std::string_view exponent;
};

std::optional<DigitGroups> groupsOf(std::string_view text)
{
    DigitGroups found{{cutDigits(text)}};
    while (!text.empty() && text[0] != 'e' && text[0] != 'E') {
        if (text[0] == '.' || text[0] == ',') {
            found.separators += text[0];
            text.remove_prefix(1);
        } else if (cutFront(text, kSpaces) != 0 || cutFront(text, kApostrophes) != 0) {
            found.separators += ' ';
        } else {
            return std::nullopt;
        }
        found.groups.push_back(cutDigits(text));
    }
    found.exponent = text;
    return found;
}

// In threes, or in twos before the last as in India.
bool groupsThousands(const DigitGroups& found)
{
    const auto& [groups, separators, exponent] = found;
    if (groups.size() == 1)
        return true;
    const std::size_t inner = separators[0] == ',' && groups[1].size() == 2 ? 2 : 3;
    return couldLeadThousands(groups[0]) && groups.back().size() == 3 && exponent.empty() &&
           separators.find_first_not_of(separators[0]) == std::string::npos &&
           std::all_of(groups.begin() + 1, groups.end() - 1,
                       [&](std::string_view group) { return group.size() == inner; });
}

// Returns the number as a program would write it, or nothing.
std::string plainDigits(DigitGroups found, WrittenNumber& number)
{
    auto& [groups, separators, exponent] = found;
    const char last = separators.empty() ? ' ' : separators.back();
    const DecimalMark mark = last == '.' ? DecimalMark::Point : DecimalMark::Comma;
    const DecimalMark byCurrency = std::exchange(number.shows, DecimalMark::Unknown);
    number.hasComma = separators.find(',') != std::string::npos;
    std::string fraction;
    if (last != ' ' && std::ranges::count(separators, last) == 1) {
        if (last == ',' && (groups.back().empty() || groups[0].empty()))
            return {};
        const bool doubtful =
            groups.size() == 2 && couldLeadThousands(groups[0]) && groups[1].size() == 3 && exponent.empty();
        const bool groupsOnly = doubtful && byCurrency == DecimalMark::Point && last == ',';
        if (doubtful && byCurrency == DecimalMark::Unknown)
            number.doubt = mark;
        else
            number.shows = groupsOnly ? DecimalMark::Point : mark;
        if (!groupsOnly) {
            fraction = "." + std::string(groups.back());
            groups.pop_back();
            separators.pop_back();
        }
    } else if (last != ' ') {
        number.shows = last == '.' ? DecimalMark::Comma : DecimalMark::Point;
    } else if (exponent.empty() && number.currency == 0 && !number.percent) {
        number.form = Form::Integer;
    }
    if (!groupsThousands(found))
        return {};
    return join(Strings(groups.begin(), groups.end()), "").append(fraction).append(exponent);
}

} // namespace

bool WrittenNumber::isAmbiguous(const Notation& notation) const
{
    return notation.decimal == DecimalMark::Unknown &&
           (doubt == DecimalMark::Comma || (doubt == DecimalMark::Point && currency != 0));
}

double WrittenNumber::under(const Notation& notation) const
{
    const bool thousands = doubt != DecimalMark::Unknown && notation.decimal != DecimalMark::Unknown &&
                           doubt != notation.decimal;
    const bool share = percent && notation.percent == Percent::Fraction;
    if (thousands)
        return std::round(value * 1000) / (share ? 100 : 1);
    return share ? hundredth : value;
}

std::optional<WrittenNumber> scanNumber(std::string_view text)
{
    constexpr std::size_t kLongestNumber = 400;
    WrittenNumber number;
    if (scanPlain(text, number))
        return number;
    const std::string_view word = text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
    if (isWord(word, "inf") || isWord(word, "infinity"))
        return WrittenNumber{text[0] == '-' ? -HUGE_VAL : HUGE_VAL};
    // Words and dates are far commoner than numbers with signs.
    if (text.empty() || text.size() > kLongestNumber || (text[0] >= 'A' && text[0] <= 'z') ||
        startsLikeDate(text))
        return std::nullopt;

    const bool negative = cutSigns(text, number);
    const auto groups = groupsOf(text);
    const std::string digits = groups ? plainDigits(*groups, number) : "";
    const auto value = parseNumber(digits);
    if (!value)
        return std::nullopt;
    const double sign = negative ? -1 : 1;
    number.value = sign * *value;
    // Dividing would round a second time.
    if (number.percent)
        number.hundredth = sign * parseNumber(digits + "e-2").value_or(*value / 100);
    if (number.form == Form::Integer) {
        if (digits.size() > kMostIntegerDigits || (digits.size() > 1 && digits[0] == '0'))
            number.form = Form::Code;
        number.whole = (negative ? -1 : 1) * parseInteger(digits).value_or(0);
    }
    return number;
}

std::optional<WrittenNumber> scanStoredNumber(std::string_view text)
{
    auto number = scanNumber(text);
    if (number)
        number->shows = number->doubt = DecimalMark::Unknown;
    return number;
}

} // namespace trainyard
