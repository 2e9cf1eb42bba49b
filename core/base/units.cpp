#include "base/units.h"

#include <array>
#include <cmath>
#include <map>

namespace trainyard {

std::optional<double> parseBytes(std::string_view text)
{
    const auto unitStart = std::min(text.find_first_not_of("0123456789. "), text.size());
    const auto amount = parseNumber(trimmed(text.substr(0, unitStart)));
    const std::string unit = lowered(trimmed(text.substr(unitStart)));
    const auto power = unit.empty() ? std::string_view::npos : std::string_view("kmgt").find(unit[0]);
    if (!amount || power == std::string_view::npos || !contains(Strings{"", "b", "i", "ib"}, unit.substr(1)))
        return std::nullopt;
    return *amount * std::pow(unit.find('i') == std::string::npos ? 1000 : 1024, power + 1);
}

std::string bytesText(double bytes)
{
    if (bytes < 1000)
        return phrase("%1 B", std::lround(bytes));
    constexpr std::array kUnits = {"kB", "MB", "GB", "TB"};
    std::size_t unit = 0;
    for (bytes /= 1000; bytes >= 999.5 && unit + 1 < kUnits.size(); ++unit)
        bytes /= 1000;
    return phrase("%1 %2", roundedText(bytes, 3), kUnits.at(unit));
}

std::optional<double> parseDuration(std::string_view text)
{
    static const std::map<std::string, double> units = {{"ms", 0.001}, {"s", 1},    {"sec", 1},  {"m", 60},
                                                        {"min", 60},   {"h", 3600}, {"d", 86400}};
    if (const auto seconds = parseNumber(text))
        return seconds;
    double total = 0;
    while (!(text = trimmed(text)).empty()) {
        const auto unitStart = std::min(text.find_first_not_of("0123456789."), text.size());
        const auto unitEnd = std::min(text.find_first_of("0123456789.", unitStart), text.size());
        const auto amount = parseNumber(text.substr(0, unitStart));
        const auto unit = units.find(lowered(trimmed(text.substr(unitStart, unitEnd - unitStart))));
        if (!amount || unit == units.end())
            return std::nullopt;
        total += *amount * unit->second;
        text.remove_prefix(unitEnd);
    }
    return total;
}

} // namespace trainyard
