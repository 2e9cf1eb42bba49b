#include "features/tracking/log_index.h"

#include <QRegularExpression>

#include <algorithm>

namespace trainyard {
namespace {

constexpr std::size_t kBytesAtOnce = std::size_t{1} << 20U;
constexpr std::size_t kLongestShown = 4000;

std::string_view lastState(std::string_view line)
{
    line = line.substr(0, line.find_last_not_of("\r\n") + 1);
    return line.substr(line.rfind('\r') + 1);
}

// A progress bar can make one line of many megabytes, of which only the end matters.
std::string readLongLine(const fs::path& file, std::uint64_t start, std::uint64_t end)
{
    const std::string tail = readRange(file, end - kBytesAtOnce, kBytesAtOnce);
    const std::string_view state = lastState(tail);
    return state.data() == tail.data() ? readRange(file, start, kBytesAtOnce) : std::string(state);
}

// Gives each line between these offsets as it was left.
void readLines(const fs::path& file, const std::vector<std::uint64_t>& bounds,
               const std::function<void(std::string_view)>& take)
{
    std::string buffer;
    std::uint64_t buffered = 0;
    for (std::size_t line = 0; line + 1 < bounds.size(); ++line) {
        const std::uint64_t start = bounds[line];
        const std::uint64_t end = bounds[line + 1];
        if (end - start > kBytesAtOnce) {
            take(readLongLine(file, start, end));
            continue;
        }
        if (end > buffered + buffer.size()) {
            buffered = start;
            buffer = readRange(file, start, std::min<std::uint64_t>(kBytesAtOnce, bounds.back() - start));
        }
        take(lastState(std::string_view(buffer).substr(start - buffered, end - start)));
    }
}

} // namespace

std::int64_t LogIndex::lineCount()
{
    const std::scoped_lock lock(m_mutex);
    for (std::string bytes = readRange(m_file, m_size, kBytesAtOnce); !bytes.empty();
         bytes = readRange(m_file, m_size, kBytesAtOnce)) {
        for (auto end = bytes.find('\n'); end != std::string::npos; end = bytes.find('\n', end + 1))
            m_starts.push_back(m_size + end + 1);
        m_size += bytes.size();
    }
    return std::ssize(m_starts) - (m_starts.back() == m_size ? 1 : 0);
}

std::int64_t LogIndex::lineEndingBefore(std::uint64_t bytes)
{
    const std::scoped_lock lock(m_mutex);
    return std::max<std::int64_t>(0, std::ranges::lower_bound(m_starts, bytes) - m_starts.begin() - 1);
}

Strings LogIndex::lines(std::int64_t first, std::int64_t count)
{
    Strings lines;
    readLines(m_file, boundsOf(first, count),
              [&](std::string_view line) { lines.push_back(shortened(line, kLongestShown)); });
    return lines;
}

api::LogMatches LogIndex::find(const std::string& text, std::size_t mostLines)
{
    const QRegularExpression escapes(QStringLiteral("\x1b\\[[0-9;?]*[A-Za-z]"));
    const QStringMatcher wanted(QString::fromStdString(text), Qt::CaseInsensitive);
    api::LogMatches matches;
    std::int64_t number = 0;
    readLines(m_file, boundsOf(0, lineCount()), [&](std::string_view line) {
        QString shown = QString::fromUtf8(QByteArrayView(line));
        if (line.find('\x1b') != std::string_view::npos)
            shown.remove(escapes);
        if (wanted.indexIn(shown) >= 0) {
            ++matches.count;
            if (matches.lines.size() < mostLines)
                matches.lines.push_back(number);
        }
        ++number;
    });
    return matches;
}

std::vector<std::uint64_t> LogIndex::boundsOf(std::int64_t first, std::int64_t count)
{
    const std::scoped_lock lock(m_mutex);
    const std::int64_t known = std::ssize(m_starts);
    std::vector<std::uint64_t> bounds(m_starts.begin() + std::min(first, known),
                                      m_starts.begin() + std::min(first + count + 1, known));
    if (first < known && first + count >= known && m_starts.back() < m_size)
        bounds.push_back(m_size);
    return bounds;
}

std::shared_ptr<LogIndex> LogIndices::of(const fs::path& file)
{
    constexpr std::size_t kKept = 8;
    const std::scoped_lock lock(m_mutex);
    if (const auto known = std::ranges::find(m_recent, file, &LogIndex::file); known != m_recent.end())
        m_recent.splice(m_recent.begin(), m_recent, known);
    else
        m_recent.push_front(std::make_shared<LogIndex>(file));
    m_recent.resize(std::min(m_recent.size(), kKept));
    return m_recent.front();
}

} // namespace trainyard
