#include "engine/metric_follower.h"

#include "pipeline/tr.h"

#include <fstream>

namespace trainyard {
namespace {

// Small enough that the main thread stays responsive; also the limit for one line.
constexpr std::size_t kBytesAtOnce = std::size_t{1024} * 1024;

} // namespace

MetricFollower::MetricFollower(MetricStore& store, const MetricSource& source, ProcessFiles files)
    : m_store(&store), m_source(source), m_files(std::move(files)), m_cursor(store.cursor(source))
{
}

MetricFollower::News MetricFollower::read(bool processEnded)
{
    std::string text = readRange(m_files.metrics(), m_cursor, kBytesAtOnce);
    News news{.more = text.size() == kBytesAtOnce};
    const auto lastBreak = text.rfind('\n');
    if (news.more ? lastBreak != std::string::npos : !processEnded)
        text.resize(lastBreak + 1);
    if (text.empty())
        return news;

    std::vector<MetricLine> lines;
    for (const auto& line : split(text, '\n')) {
        if (auto parsed = parse(trimmed(line))) {
            news.progress = parsed->progress ? parsed->progress : news.progress;
            lines.push_back(std::move(*parsed));
        }
    }
    m_cursor += text.size();
    m_store->append(m_source, lines, m_cursor);
    news.stored = true;
    return news;
}

std::optional<MetricLine> MetricFollower::parse(std::string_view line)
{
    if (line.empty())
        return std::nullopt;
    try {
        MetricLine parsed = parseMetricLine(line);
        if (!parsed.ignored.empty())
            complain(line, Tr::tr("Only numbers with names of up to %1 bytes are kept, not '%2'.",
                                  kMaxMetricNameBytes, shortened(parsed.ignored[0])));
        return parsed;
    } catch (const Error& error) {
        complain(line, error.what() + Tr::tr(" It is skipped."));
        return std::nullopt;
    }
}

void MetricFollower::complain(std::string_view line, const std::string& fault)
{
    constexpr int kMaxComplaints = 5;
    if (++m_complaints <= kMaxComplaints)
        std::ofstream(m_files.log(), std::ios::app)
            << Tr::tr("trainyard: metrics line %1: %2", shortened(line), fault) + "\n";
}

} // namespace trainyard
