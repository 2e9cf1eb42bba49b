#include "features/tracking/log_follower.h"

#include "features/tracking/writing_times.h"

namespace trainyard {

LogFollower::LogFollower(Storage& storage, MetricIngest& ingest, Reporter reporter, ProcessFiles files,
                         bool isWanted)
    : m_storage(&storage),
      m_ingest(&ingest),
      m_reporter(std::move(reporter)),
      m_files(std::move(files)),
      m_isDone(!isWanted)
{
    // A line's step depends on the lines before it, so a new engine reads the log from its start.
    if (isWanted && storage.metrics.arePrinted(m_reporter.source.step))
        storage.metrics.erasePrinted(m_reporter.source);
}

LogFollower::News LogFollower::look(bool processEnded)
{
    if (!m_reading.valid() && !m_isDone && (processEnded || sizeOrZero(m_files.log()) > m_seenBytes))
        beginReading(processEnded);
    if (!m_reading.valid())
        return {};
    // The caller comes straight back for more, so a short wait keeps it from spinning.
    if (m_reading.wait_for(std::chrono::milliseconds(1)) == std::future_status::timeout)
        return {.more = processEnded};
    MetricBatch batch = m_reading.get();
    const bool isBehind = sizeOrZero(m_files.log()) > m_seenBytes;
    const News news{.stored = !batch.series.empty(), .more = !m_isDone && (processEnded || isBehind)};
    if (news.stored)
        m_ingest->take(m_reporter, std::move(batch));
    return news;
}

void LogFollower::beginReading(bool processEnded)
{
    constexpr std::size_t kBytesAtOnce = std::size_t{256} * 1024;
    // A log that is this long without a metric is not that of a training, and would only delay its step's
    // end.
    constexpr std::uint64_t kLongestSearch = std::uint64_t{8} << 20U;
    constexpr std::size_t kLeastForThread = 1024;
    m_isDone = m_storage->metrics.hasReported(m_reporter.source.step) ||
               (m_cursor > kLongestSearch && !m_printed.hasFoundAny());
    if (m_isDone)
        return;
    std::string text = readRange(m_files.log(), m_cursor, kBytesAtOnce);
    m_seenBytes = m_cursor + text.size();
    const bool isFull = text.size() == kBytesAtOnce;
    m_isDone = processEnded && !isFull;
    if (const auto lastBreak = text.find_last_of("\r\n");
        isFull ? lastBreak != std::string::npos : !processEnded)
        text.resize(lastBreak + 1);
    const std::uint64_t start = std::exchange(m_cursor, m_cursor + text.size());
    const auto policy = text.size() >= kLeastForThread ? std::launch::async : std::launch::deferred;
    m_reading = std::async(policy, [this, start, isLast = m_isDone, text = std::move(text)] {
        WritingTimes times(m_files, &GrowthMark::logBytes);
        MetricBatch batch =
            m_printed.read(text, [&](std::size_t offset) { return times.at(start + offset - 1); });
        for (const auto& [name, series] : (isLast ? m_printed.finish() : MetricBatch()).series)
            std::ranges::copy(series.points, std::back_inserter(batch.series[name].points));
        return batch;
    });
}

} // namespace trainyard
