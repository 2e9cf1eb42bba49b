#include "features/tracking/hypertune_file.h"

#include "qt/tr.h"

#include <charconv>

namespace trainyard {
namespace {

constexpr std::size_t kMostBytes = std::size_t{1024} * 1024;
constexpr double kLatestTime = 1e12;

// Python's str() of a float, which may be nan or inf.
std::optional<double> pythonFloatIn(const Json& value)
{
    const std::string text = plainText(value);
    double number = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
    return fault == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::optional<MetricLine> parseReport(const std::string& text)
{
    const Json report = Json::parse(text, nullptr, false);
    const Json& time = member(report, "timestamp");
    if (!time.is_number() || time <= 0 || time > kLatestTime)
        return std::nullopt;
    MetricLine line{.time = time.get<double>()};
    // The package writes 0 when it is given no step. Such reports are counted, or each would replace the
    // last.
    if (const auto step = parseInteger(plainText(member(report, "global_step"))); step != 0)
        line.step = step;
    for (const auto& [name, value] : report.items()) {
        if (contains(Strings{"timestamp", "trial", "global_step", "checkpoint_path"}, name))
            continue;
        const auto number = pythonFloatIn(value);
        if (!number || name.empty() || name.size() > kMaxMetricNameBytes)
            return std::nullopt;
        line.values.emplace_back(name, *number);
    }
    return line;
}

} // namespace

MetricBatch HypertuneFile::read(const std::function<void(const std::string&)>& complain)
{
    MetricBatch batch;
    std::string text = readRange(m_path, 0, kMostBytes);
    // The writer may be in the middle of a line.
    text.resize(text.rfind('\n') + 1);
    if (text == m_text)
        return batch;
    m_text = std::move(text);
    const std::uint64_t known = m_cursor;
    for (const auto& written : split(m_text, '\n')) {
        if (trimmed(written).empty())
            continue;
        const auto line = parseReport(written);
        if (!line) {
            complain(Tr::tr("hypertune line %1: It is not a report, and is skipped.", shortened(written)));
        } else if (const auto time = static_cast<std::uint64_t>(line->time.value_or(0) * 1e6); time > known) {
            batch.add(*line, 0);
            m_cursor = std::max(m_cursor, time);
        }
    }
    return batch;
}

} // namespace trainyard
