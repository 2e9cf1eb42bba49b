#pragma once

#include "base/files.h"
#include "base/text.h"
#include "contract/logs.h"

#include <list>
#include <memory>
#include <mutex>

namespace trainyard {

// Where the lines of a growing log begin. Any thread may use it.
class LogIndex {
public:
    explicit LogIndex(fs::path file) : m_file(std::move(file)) {}

    const fs::path& file() const { return m_file; }
    // Catches up with the file. A last line without its line break counts.
    std::int64_t lineCount();
    // The line that holds the last of the file's first `bytes` bytes.
    std::int64_t lineEndingBefore(std::uint64_t bytes);
    // As a terminal would leave them: only the last state of a redrawn line. Colour codes stay.
    Strings lines(std::int64_t first, std::int64_t count);
    // Searches the lines as they are shown, in any letter case. It counts all matches and lists the first
    // ones.
    api::LogMatches find(const std::string& text, std::size_t mostLines);

private:
    // Where those lines begin, and where the last one ends.
    std::vector<std::uint64_t> boundsOf(std::int64_t first, std::int64_t count);

    const fs::path m_file;
    std::mutex m_mutex;
    std::vector<std::uint64_t> m_starts{0};
    std::uint64_t m_size = 0;
};

// The indices of the logs that were looked at last.
class LogIndices {
public:
    std::shared_ptr<LogIndex> of(const fs::path& file);

private:
    std::mutex m_mutex;
    std::list<std::shared_ptr<LogIndex>> m_recent;
};

} // namespace trainyard
