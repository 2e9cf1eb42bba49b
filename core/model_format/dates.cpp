#include "model_format/dates.h"

#include "model_format/words.h"

#include <array>
#include <chrono>
#include <cmath>
#include <ctime>

namespace trainyard {
namespace {

constexpr std::int64_t kMicrosInSecond = 1'000'000;
constexpr auto kMonths =
    std::to_array<std::string_view>({"january", "february", "march", "april", "may", "june", "july", "august",
                                     "september", "october", "november", "december"});

class DateText {
public:
    explicit DateText(std::string_view text) : m_rest(text) {}

    std::string_view rest() const { return m_rest; }

    // Returns the character that it passed over, or 0.
    char skip(std::string_view any)
    {
        if (m_rest.empty() || !contains(any, m_rest[0]))
            return 0;
        const char found = m_rest[0];
        m_rest.remove_prefix(1);
        return found;
    }

    bool skipWord(std::string_view lower)
    {
        const bool found = isWord(m_rest.substr(0, lower.size()), lower);
        m_rest.remove_prefix(found ? lower.size() : 0);
        return found;
    }

    // Returns the count of digits.
    int number(int& value, int mostDigits)
    {
        int count = 0;
        for (value = 0; count < mostDigits && !m_rest.empty() && isAsciiDigit(m_rest[0]); ++count) {
            value = value * 10 + (m_rest[0] - '0');
            m_rest.remove_prefix(1);
        }
        return count;
    }

    std::int64_t microseconds()
    {
        int digits = 0;
        int count = number(digits, 6);
        for (; count < 6; ++count)
            digits *= 10;
        while (skip("0123456789") != 0) {
        }
        return digits;
    }

    // A word that is no English month's name gives month 0.
    bool monthName(int& month)
    {
        const auto end = std::ranges::find_if(m_rest, [](unsigned char c) { return c < 'A'; });
        const std::string_view word = m_rest.substr(0, static_cast<std::size_t>(end - m_rest.begin()));
        if (word.size() < 3 || word.size() > 9)
            return false;
        const auto found = std::ranges::find_if(
            kMonths, [&](std::string_view name) { return isWord(word, name.substr(0, word.size())); });
        month = found == kMonths.end() ? 0 : static_cast<int>(found - kMonths.begin()) + 1;
        m_rest.remove_prefix(word.size());
        skip(".");
        return true;
    }

    bool year(WrittenDate& date)
    {
        const int digits = number(date.year, 5);
        date.shortYear = digits == 2;
        return digits == 2 || digits == 4;
    }

private:
    std::string_view m_rest;
};

bool scanDay(DateText& text, WrittenDate& date)
{
    int first = 0;
    const int digits = text.number(first, 5);
    if (digits == 0) {
        if (!text.monthName(date.month) || text.skip(" ") == 0 || text.number(date.day, 2) == 0)
            return false;
        text.skip(",");
        return text.skip(" ") != 0 && text.year(date) && !date.shortYear;
    }
    const char separator = text.skip(digits == 4 ? "-/." : "-/. ");
    const std::string_view again(&separator, 1);
    if (separator == 0 || (digits > 2 && digits != 4))
        return false;
    if (digits == 4) {
        date.year = first;
        const int least = separator == '.' ? 2 : 1;
        return text.number(date.month, 2) >= least && text.skip(again) != 0 &&
               text.number(date.day, 2) >= least;
    }
    date.day = first;
    if (separator != '.' && text.monthName(date.month))
        return text.skip(" -/") != 0 && text.year(date);
    const int monthDigits = text.number(date.month, 2);
    if (separator == ' ' || monthDigits == 0 || text.skip(again) == 0 || !text.year(date))
        return false;
    date.eitherOrder = separator != '.';
    // Versions and times of day have points too.
    return date.eitherOrder || !date.shortYear || (digits + monthDigits == 4 && date.under({}));
}

bool scanTime(DateText& text, WrittenDate& date)
{
    int hours = 0;
    int minutes = 0;
    int seconds = 0;
    text.skip(",");
    if (text.skip(" T") == 0 || text.number(hours, 2) == 0 || text.skip(":") == 0 ||
        text.number(minutes, 2) != 2 || (text.skip(":") != 0 && text.number(seconds, 2) != 2))
        return false;
    date.hasTime = true;
    date.time = text.skip(".,") != 0 ? text.microseconds() : 0;
    if (!text.skipWord("\u202F"))
        text.skip(" ");
    if (const bool late = text.skipWord("pm"); late || text.skipWord("am"))
        hours = hours > 12 ? 99 : hours % 12 + (late ? 12 : 0);
    if (hours * 60 + minutes > 24 * 60 || minutes > 59 || seconds > 60)
        date.day = 0;
    text.skip(" ");
    if (!text.skipWord("z") && !text.skipWord("utc"))
        text.skipWord("gmt");
    if (const char sign = text.skip("+-"); sign != 0) {
        int zoneHours = 0;
        int zoneMinutes = 0;
        if (text.number(zoneHours, 2) != 2)
            return false;
        text.skip(":");
        text.number(zoneMinutes, 2);
        minutes -= (sign == '-' ? -1 : 1) * (zoneHours * 60 + zoneMinutes);
    }
    date.time += ((hours * 60 + minutes) * 60 + seconds) * kMicrosInSecond;
    return true;
}

// Of the first code that the C library does not read, or reads without heeding it.
std::size_t nextOwnCode(std::string_view format)
{
    for (std::size_t at = format.find('%'); at < format.size() - 1; at = format.find('%', at + 2)) {
        if (contains(std::string_view("fgnZ"), format[at + 1]))
            return at;
    }
    return format.size();
}

} // namespace

DateOrder WrittenDate::shows() const
{
    if (!eitherOrder || (day > 12) == (month > 12))
        return DateOrder::Unknown;
    return day > 12 ? DateOrder::DayFirst : DateOrder::MonthFirst;
}

std::optional<std::int64_t> WrittenDate::under(const Notation& notation) const
{
    const DateOrder order = shows() == DateOrder::Unknown ? notation.order : shows();
    const bool swapped = eitherOrder && order == DateOrder::MonthFirst;
    const int firstYear = notation.firstYear == 0 ? kUsualFirstYear : notation.firstYear;
    const int fullYear = shortYear ? firstYear + (year + 100 - firstYear % 100) % 100 : year;
    const auto date = std::chrono::year(fullYear) / (swapped ? day : month) / (swapped ? month : day);
    if (!date.ok())
        return std::nullopt;
    return std::chrono::sys_days(date).time_since_epoch().count() * kMicrosInDay + time;
}

std::optional<WrittenDate> scanDate(std::string_view text)
{
    constexpr std::size_t kShortest = 6;
    constexpr std::size_t kLongest = 60;
    constexpr std::size_t kShortestWithMonthFirst = 10;
    if (text.size() < kShortest || text.size() > kLongest ||
        (text.size() < kShortestWithMonthFirst && !isAsciiDigit(text[0])))
        return std::nullopt;
    DateText rest(text);
    WrittenDate date;
    if (scanDay(rest, date) && (rest.rest().empty() || (scanTime(rest, date) && rest.rest().empty())))
        return date;
    return std::nullopt;
}

std::optional<WrittenDate> scanDate(std::string_view text, const std::string& format)
{
    const std::string terminated(text);
    const char* next = terminated.c_str();
    std::tm parts{.tm_mday = 1};
    WrittenDate date;
    for (std::string_view codes = format; !codes.empty();) {
        const std::size_t own = nextOwnCode(codes);
        next = ::strptime(next, std::string(codes.substr(0, own)).c_str(), &parts);
        if (!next || own == codes.size())
            break;
        DateText rest(next);
        if (codes[own + 1] != 'Z')
            date.time = rest.microseconds();
        else if (!rest.skipWord("utc") && !rest.skipWord("gmt") && !rest.skipWord("z"))
            return std::nullopt;
        next = terminated.c_str() + terminated.size() - rest.rest().size();
        codes.remove_prefix(own + 2);
    }
    if (!next || *next != 0)
        return std::nullopt;
    date.shortYear = format.find("%y") != std::string::npos;
    date.year = date.shortYear ? parts.tm_year % 100 : parts.tm_year + 1900;
    date.month = parts.tm_mon + 1;
    date.day = parts.tm_mday;
    date.time +=
        ((parts.tm_hour * 60 + parts.tm_min) * 60 + parts.tm_sec - parts.tm_gmtoff) * kMicrosInSecond;
    date.hasTime = format.find_first_of("HIT") != std::string::npos;
    return date;
}

std::optional<std::int64_t> timeOfEpochNumber(double number)
{
    if (std::abs(number) >= 1e10 && std::abs(number) < 1e13)
        return std::llround(number * 1000);
    return std::nullopt;
}

} // namespace trainyard
