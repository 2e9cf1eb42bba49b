#include "base/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <random>

namespace trainyard {
namespace {

template <typename Number>
std::optional<Number> parseWhole(std::string_view text)
{
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    Number value{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    if (error != std::errc() || end != text.end())
        return std::nullopt;
    return value;
}

// Edit distance in which swapping two neighbours counts once.
std::size_t typoDistance(std::string_view a, std::string_view b)
{
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> previous(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(previous.begin(), previous.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] =
                std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
        older.swap(previous);
        previous.swap(row);
    }
    return previous.back();
}

} // namespace

std::string numberText(double value)
{
    if (std::isnan(value))
        return "NaN";
    if (std::isinf(value))
        return value > 0 ? "Infinity" : "-Infinity";
    const bool plain = value == 0 || (std::abs(value) >= 1e-4 && std::abs(value) < 1e16);
    std::array<char, 40> buffer{};
    const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
    return {buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value, format).ptr};
}

std::string roundedText(double value, int digits)
{
    if (!std::isfinite(value))
        return numberText(value);
    if (std::abs(value) >= std::pow(10, digits - 1))
        return numberText(std::abs(value) < 1e16 ? std::round(value) : value);
    std::array<char, 40> buffer{};
    return {buffer.data(),
            std::to_chars(buffer.begin(), buffer.end(), value, std::chars_format::general, digits).ptr};
}

std::string durationText(double seconds)
{
    if (seconds < 0.9995)
        return phrase("%1 ms", std::lround(std::max(seconds, 0.0) * 1000));
    if (seconds < 59.95)
        return phrase("%1 s", std::round(seconds * 10) / 10);
    const long whole = std::lround(seconds);
    if (whole < 3600)
        return phrase("%1 min %2 s", whole / 60, whole % 60);
    return phrase("%1 h %2 min", whole / 3600, whole % 3600 / 60);
}

std::optional<double> parseNumber(std::string_view text)
{
    return parseWhole<double>(text);
}

std::optional<std::int64_t> parseInteger(std::string_view text)
{
    return parseWhole<std::int64_t>(text);
}

std::string phraseFrom(std::string_view pattern, std::initializer_list<std::string> values)
{
    std::size_t size = pattern.size();
    for (const auto& value : values)
        size += value.size();
    std::string text;
    text.reserve(size);
    std::size_t copied = 0;
    for (auto mark = pattern.find('%'); mark != std::string_view::npos && mark + 1 < pattern.size();
         mark = pattern.find('%', mark + 1)) {
        if (const auto index = static_cast<std::size_t>(pattern[mark + 1] - '1'); index < values.size()) {
            text.append(pattern.substr(copied, mark - copied)).append(values.begin()[index]);
            copied = mark + 2;
        }
    }
    text.append(pattern.substr(copied));
    return text;
}

std::string join(const Strings& parts, std::string_view separator)
{
    std::string text;
    for (std::size_t i = 0; i < parts.size(); ++i)
        text.append(i > 0 ? separator : "").append(parts[i]);
    return text;
}

Strings split(std::string_view text, char separator)
{
    Strings parts;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
        parts.emplace_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.emplace_back(text);
    return parts;
}

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view kSpace = " \t\r\n";
    const auto first = text.find_first_not_of(kSpace);
    if (first == std::string_view::npos)
        return {};
    return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::string lowered(std::string_view text)
{
    std::string result(text);
    for (char& c : result) {
        if (c >= 'A' && c <= 'Z')
            c = static_cast<char>(c - 'A' + 'a');
    }
    return result;
}

std::string replaced(std::string text, std::string_view from, std::string_view to)
{
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

std::string shortened(std::string_view text, std::size_t maxBytes)
{
    if (text.size() <= maxBytes)
        return std::string(text);
    while (maxBytes > 0 && (static_cast<unsigned char>(text[maxBytes]) & 0xC0U) == 0x80U)
        --maxBytes;
    return std::string(text.substr(0, maxBytes)) + "…";
}

std::string randomHex(std::size_t digits)
{
    thread_local std::random_device source("/dev/urandom");
    std::string text;
    while (text.size() < digits) {
        for (unsigned bits = source(), n = 0; n < 8 && text.size() < digits; ++n, bits >>= 4U)
            text += "0123456789abcdef"[bits & 15U];
    }
    return text;
}

std::optional<std::string> closestName(std::string_view name, const Strings& candidates)
{
    if (name.size() > 200)
        return std::nullopt;
    const std::string wanted = lowered(name);
    const std::size_t limit = std::max<std::size_t>(1, (wanted.size() + 1) / 3);
    std::optional<std::string> best;
    std::size_t bestDistance = limit + 2;
    for (const auto& candidate : candidates) {
        const std::string other = lowered(candidate);
        std::size_t distance = typoDistance(wanted, other);
        if (distance > limit) {
            const bool part =
                std::min(wanted.size(), other.size()) >= 3 &&
                (other.find(wanted) != std::string::npos || wanted.find(other) != std::string::npos);
            distance = limit + (part ? 1 : 2);
        }
        if (distance < bestDistance) {
            best = candidate;
            bestDistance = distance;
        }
    }
    return best;
}

std::string suggestion(std::string_view name, const Strings& candidates)
{
    if (const auto closest = closestName(name, candidates))
        return phrase(" Did you mean '%1'?", *closest);
    if (candidates.empty() || candidates.size() > 25)
        return {};
    return phrase(" Choose from: %1.", join(candidates));
}

} // namespace trainyard
