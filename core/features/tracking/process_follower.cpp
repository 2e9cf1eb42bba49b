#include "features/tracking/process_follower.h"

#include "base/clock.h"
#include "features/tracking/media_ingest.h"
#include "features/tracking/metric_parser.h"
#include "features/tracking/writing_times.h"
#include "protocol/event_folders.h"
#include "protocol/gpu_selection.h"
#include "protocol/readings.h"
#include "qt/tr.h"
#include "store/storage.h"

#include <fstream>

namespace trainyard {
namespace {

// Small enough that the main thread stays responsive; also the limit for one line.
constexpr std::size_t kBytesPerLook = std::size_t{1024} * 1024;
// Less is parsed in a fraction of a millisecond, and a thread would only delay the points.
constexpr std::size_t kLeastBytesForThread = std::size_t{64} * 1024;
constexpr int kMaxComplaints = 5;

// As the store's cursors name them. An event file goes by its path.
constexpr auto kMetricsFile = "";
constexpr auto kReadingsFile = "readings";
constexpr auto kHypertuneFile = "hypertune";

// A writer that is killed in mid-line leaves its fragment before the next writer's line.
std::optional<MetricLine> lineAfterTornOne(std::string_view text)
{
    const auto start = text.rfind('{');
    if (start == 0 || start == std::string_view::npos)
        return std::nullopt;
    try {
        MetricLine line = parseMetricLine(text.substr(start));
        const bool mayBeNested = trimmed(text.substr(0, start)).ends_with(':') && !line.step;
        return mayBeNested ? std::nullopt : std::optional(std::move(line));
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::optional<MetricLine> parseLine(std::string_view line, Strings& faults)
{
    if (line.empty())
        return std::nullopt;
    try {
        MetricLine parsed = parseMetricLine(line);
        if (!parsed.ignored.empty())
            faults.push_back(
                Tr::tr("metrics line %1: Only numbers with names of up to %2 bytes are kept, not '%3'.",
                       shortened(line), kMaxMetricNameBytes, shortened(parsed.ignored[0])));
        return parsed;
    } catch (const Error& error) {
        faults.push_back(Tr::tr("metrics line %1: %2 It is skipped.", shortened(line), error.what()));
        return lineAfterTornOne(line);
    }
}

} // namespace

ProcessFollower::ProcessFollower(Storage& storage, EventHub& events, MetricIngest& ingest, Reporter reporter,
                                 ProcessFiles files, bool mayAddToLog)
    : m_storage(&storage),
      m_ingest(&ingest),
      m_reporter(std::move(reporter)),
      m_files(std::move(files)),
      m_mayAddToLog(mayAddToLog),
      m_metricsCursor(storage.metrics.cursor(m_reporter.source, kMetricsFile)),
      m_readingsCursor(storage.metrics.cursor(m_reporter.source, kReadingsFile)),
      m_hypertune(HypertuneFile::of(m_files), storage.metrics.cursor(m_reporter.source, kHypertuneFile)),
      m_workingFolder(FolderFollower::of(storage, events, ingest, m_reporter, m_files))
{
}

ProcessFollower::News ProcessFollower::look(bool processEnded)
{
    News news;
    readMetrics(processEnded, news);
    readEvents(news);
    readHypertune(news);
    readReadings(news);
    readWorkingFolder(processEnded, news);
    const std::uint64_t logSize = sizeOrZero(m_files.log());
    if (std::exchange(m_logSize, logSize) != logSize || news.stored)
        m_ingest->noteProgress(m_reporter);
    return news;
}

ProcessFollower::ParsedLines ProcessFollower::parseLines(const std::string& text, const ProcessFiles& files,
                                                         std::uint64_t offset, bool more)
{
    ParsedLines parsed{.bytes = text.size(), .more = more};
    WritingTimes times(files, &GrowthMark::metricsBytes);
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        if (const auto line =
                parseLine(trimmed(std::string_view(text).substr(start, end - start)), parsed.faults)) {
            parsed.progress = line->progress ? line->progress : parsed.progress;
            parsed.batch.add(*line, line->time ? 0 : times.at(offset + end - 1));
        }
        if (parsed.faults.size() > kMaxComplaints)
            parsed.faults.pop_back();
        start = end + 1;
    }
    return parsed;
}

void ProcessFollower::parseFrom(std::uint64_t offset, bool processEnded)
{
    std::string text = readRange(m_files.metrics(), offset, kBytesPerLook);
    const bool full = text.size() == kBytesPerLook;
    const auto lastBreak = text.rfind('\n');
    if (full ? lastBreak != std::string::npos : !processEnded)
        text.resize(lastBreak + 1);
    // The file may grow while a thread parses, so it is looked at again afterwards.
    const bool onThread = text.size() >= kLeastBytesForThread;
    if (!text.empty())
        m_parsing = std::async(onThread ? std::launch::async : std::launch::deferred, parseLines,
                               std::move(text), m_files, offset, full || onThread);
}

void ProcessFollower::readMetrics(bool processEnded, News& news)
{
    if (!m_parsing.valid())
        parseFrom(m_metricsCursor, processEnded);
    // The caller comes straight back for more, so a short wait keeps it from spinning.
    news.more =
        m_parsing.valid() && m_parsing.wait_for(std::chrono::milliseconds(1)) == std::future_status::timeout;
    if (news.more || !m_parsing.valid())
        return;
    ParsedLines parsed = m_parsing.get();
    m_metricsCursor += parsed.bytes;
    // The next part is parsed while this one is stored.
    if (parsed.more)
        parseFrom(m_metricsCursor, processEnded);
    for (const auto& fault : parsed.faults)
        complain(fault);
    FolderFollower::reserveNames(m_reporter.source, parsed.batch);
    m_ingest->take(m_reporter, std::move(parsed.batch), MetricIngest::Cursor{kMetricsFile, m_metricsCursor});
    news = {.stored = true, .more = parsed.more || processEnded, .progress = parsed.progress};
}

void ProcessFollower::readEvents(News& news)
{
    for (const auto& path : eventFilesBelow(m_files.events())) {
        const fs::path name = path.lexically_relative(m_files.events());
        auto file = m_eventFiles.find(path);
        if (file == m_eventFiles.end()) {
            file =
                m_eventFiles
                    .try_emplace(path, path, name.has_parent_path() ? name.parent_path().native() + "/" : "",
                                 m_storage->metrics.cursor(m_reporter.source, name))
                    .first;
        }
        std::optional<EventFile::Piece> piece;
        try {
            piece = file->second.read();
        } catch (const Error& error) {
            complain(error.what());
        }
        if (!piece)
            continue;
        for (const auto& fault : piece->faults)
            complain(phrase("%1: %2.", name, fault));
        const bool more = piece->more;
        FolderFollower::reserveNames(m_reporter.source, piece->batch);
        try {
            keepLargeMedia(m_storage->artifacts, piece->media);
        } catch (const std::exception& error) {
            complain(error.what());
        }
        m_storage->database.transaction([&] {
            storeMedia(*m_storage, m_ingest->secrets(), m_reporter, std::move(piece->media));
            m_ingest->take(m_reporter, name, file->second.prefix(), std::move(*piece));
        });
        news.stored = true;
        // A later file may resume this one, so it has to wait.
        if (more) {
            news.more = true;
            return;
        }
    }
}

void ProcessFollower::readWorkingFolder(bool processEnded, News& news)
{
    if (!std::exchange(m_ended, processEnded) && processEnded)
        m_workingFolder->noteEnd();
    const FolderFollower::News found = m_workingFolder->read();
    for (const auto& fault : found.faults)
        complain(fault);
    news.stored = news.stored || found.stored;
    news.more = news.more || found.more;
}

void ProcessFollower::readHypertune(News& news)
{
    MetricBatch batch = m_hypertune.read([this](const std::string& fault) { complain(fault); });
    if (batch.series.empty())
        return;
    FolderFollower::reserveNames(m_reporter.source, batch);
    m_ingest->take(m_reporter, std::move(batch), MetricIngest::Cursor{kHypertuneFile, m_hypertune.cursor()});
    news.stored = true;
}

void ProcessFollower::readReadings(News& news)
{
    std::string text = readRange(m_files.readings(), m_readingsCursor, kBytesPerLook);
    news.more = news.more || text.size() == kBytesPerLook;
    text.resize(text.rfind('\n') + 1);
    if (text.empty())
        return;
    m_readingsCursor += text.size();
    MetricBatch batch;
    m_storage->database.transaction([&] {
        for (const auto& line : split(text, '\n')) {
            const Json reading = Json::parse(line, nullptr, false);
            if (!reading.contains("gpus"))
                continue;
            for (const auto& [name, value] : readingValues(reading))
                batch.add(name, {MetricBatch::kNextStep, reading.at("time"), value});
            news.gpus = uuidsOf(reading.at("gpus"));
            m_storage->notes.noteGpuUse(m_reporter.source, reading);
            m_gpus.look(*m_ingest, m_reporter, reading);
        }
        m_ingest->take(m_reporter, std::move(batch), MetricIngest::Cursor{kReadingsFile, m_readingsCursor});
    });
}

void ProcessFollower::complain(const std::string& fault)
{

    if (++m_complaints > kMaxComplaints)
        return;
    if (m_mayAddToLog)
        std::ofstream(m_files.log(), std::ios::app)
            << phrase("trainyard: %1\n", m_ingest->secrets().masked(m_reporter.run, fault));
    m_ingest->raiseAlert(m_reporter, "unreadable", Tr::tr("Not all metrics could be read: %1", fault));
}

} // namespace trainyard
