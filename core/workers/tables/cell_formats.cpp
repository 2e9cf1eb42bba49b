#include "workers/tables/cell_formats.h"

#include "base/text.h"

#include <array>
#include <cmath>
#include <ctime>

namespace trainyard {
namespace {

// Without quoted text, escaped letters, colours and currencies.
std::string symbolsOf(std::string_view code)
{
    std::string symbols;
    for (std::size_t i = 0; i < code.size() && code[i] != ';'; ++i) {
        // [h], [mm] and [ss] count elapsed time.
        if (const auto end = code.find_first_not_of("hmsHMS", i + 1);
            code[i] == '[' && end != std::string_view::npos && end > i + 1 && code[end] == ']')
            symbols += 'h';
        if (code[i] == '"' || code[i] == '[')
            i = std::min(code.find(code[i] == '"' ? '"' : ']', i + 1), code.size());
        else if (code[i] == '\\' || code[i] == '_' || code[i] == '*')
            ++i;
        else
            symbols += code[i];
    }
    return lowered(symbols);
}

std::string momentText(std::time_t seconds, const char* format)
{
    std::tm parts{};
    ::gmtime_r(&seconds, &parts);
    std::array<char, 32> text{};
    return {text.data(), std::strftime(text.data(), text.size(), format, &parts)};
}

} // namespace

CellFormat::CellFormat(std::int64_t id, std::string_view code)
{
    const auto among = [&](int first, int last) { return code.empty() && id >= first && id <= last; };
    const std::string symbols = symbolsOf(code);
    const auto hasAny = [&](const char* letters) {
        return symbols.find_first_of(letters) != std::string::npos;
    };
    if (among(18, 21) || among(32, 33) || among(45, 47) || (hasAny("hs") && !hasAny("dy")))
        m_kind = Kind::TimeOfDay;
    else if (among(14, 22) || among(27, 36) || among(50, 58) || hasAny("dmy"))
        m_kind = Kind::Date;
    else if (among(9, 10) || hasAny("%"))
        m_kind = Kind::Percent;
    else if (code.size() > 1 && code.find_first_not_of('0') == std::string_view::npos)
        m_digits = code.size();
}

std::string CellFormat::text(double value, bool datesFrom1904) const
{
    constexpr double kDaysToYear10000 = 2'958'466;
    constexpr std::time_t kDay = 86'400;
    if (m_kind >= Kind::Date && value >= 0 && value < kDaysToYear10000) {
        const std::time_t seconds = std::llround(value * kDay);
        if (m_kind == Kind::TimeOfDay)
            return phrase("%1%2%3", seconds < 10 * std::time_t{3600} ? "0" : "", seconds / 3600,
                          momentText(seconds, ":%M:%S"));
        // Excel counts a 29 February 1900, which there was not.
        const std::time_t dayOf1970 = datesFrom1904 ? 24'107 : value < 60 ? 25'568 : 25'569;
        return momentText(seconds - dayOf1970 * kDay, seconds % kDay == 0 ? "%F" : "%F %T");
    }
    if (value == std::floor(value) && std::abs(value) < 1e18) {
        const std::string digits = toText(static_cast<std::int64_t>(value));
        return std::string(value < 0 ? 0 : m_digits - std::min(m_digits, digits.size()), '0') + digits;
    }
    return numberText(value);
}

} // namespace trainyard
