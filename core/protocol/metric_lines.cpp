#include "protocol/metric_lines.h"

#include "base/clock.h"
#include "base/json.h"
#include "base/process.h"

#include <algorithm>
#include <cmath>

#include <fcntl.h>

namespace trainyard {
namespace {

constexpr std::array<std::string_view, 3> kNonFiniteWords = {"NaN", "Infinity", "-Infinity"};

std::string quoteNonFiniteWords(std::string_view line)
{
    std::string json;
    json.reserve(line.size() + 8);
    bool quoted = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const auto startsHere = [&](std::string_view word) { return line.substr(i).starts_with(word); };
        const auto* word = quoted ? kNonFiniteWords.end() : std::ranges::find_if(kNonFiniteWords, startsHere);
        if (word != kNonFiniteWords.end()) {
            json.append("\"").append(*word).append("\"");
            i += word->size() - 1;
            continue;
        }
        json += line[i];
        if (line[i] == '"')
            quoted = !quoted;
        else if (line[i] == '\\' && i + 1 < line.size())
            json += line[++i];
    }
    return json;
}

std::optional<double> numberIn(const Json& value)
{
    if (value.is_boolean())
        return value.get<bool>() ? 1 : 0;
    if (value.is_number() ||
        (value.is_string() && contains(kNonFiniteWords, value.get_ref<const std::string&>())))
        return decodeNumber(value);
    return std::nullopt;
}

} // namespace

MetricLine parseMetricLine(std::string_view line)
{
    const Json fields = parseJson(quoteNonFiniteWords(line), "It");
    if (!fields.is_object())
        throw badInput("It is not a JSON object.");
    MetricLine parsed;
    for (const auto& [name, value] : fields.items()) {
        const auto number = numberIn(value);
        if (value.is_null())
            continue;
        if (name == "step") {
            if (!number || *number != std::floor(*number) || std::abs(*number) > 0x1p53)
                throw badInput("Its step is not a whole number.");
            parsed.step = static_cast<std::int64_t>(*number);
        } else if (!number || name.empty() || name.size() > kMaxMetricNameBytes) {
            parsed.ignored.push_back(name);
        } else if (name == "_time") {
            parsed.time = std::isfinite(*number) ? number : std::nullopt;
        } else if (name == "_progress") {
            parsed.progress = std::isnan(*number) ? 0 : std::clamp(*number, 0.0, 1.0);
        } else {
            parsed.values.emplace_back(name, *number);
        }
    }
    return parsed;
}

MetricWriter::MetricWriter() : m_path(environmentValue("TRAINYARD_METRICS"))
{
    if (!m_path.empty())
        m_file = openFile(m_path, O_WRONLY | O_CREAT | O_APPEND);
}

void MetricWriter::write(const MetricLine& line)
{
    if (!m_file)
        return;
    Json fields = {{"_time", line.time.value_or(now())}};
    if (line.step)
        fields["step"] = *line.step;
    if (line.progress)
        fields["_progress"] = *line.progress;
    for (const auto& [name, value] : line.values)
        fields[name] = encodeNumber(value);
    writeAll(m_file, jsonText(fields) + "\n", m_path);
}

} // namespace trainyard
