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
    // Indexes what has been appended to the file first. A last line without a line break is counted.
    std::int64_t lineCount();
    // The line that holds the last of the file's first `bytes` bytes.
    std::int64_t lineEndingBefore(std::uint64_t bytes);
    // Returns the lines as a terminal would show them: a redrawn line has only its last state. Colour codes
    // are kept.
    Strings lines(std::int64_t first, std::int64_t count);
    // Searches the lines as they are shown, ignoring case. Counts all matches, and lists the first
    // `mostLines`.
    api::LogMatches find(const std::string& text, std::size_t mostLines);

private:
    // Returns the offsets at which these lines begin, and the offset at which the last one ends.
    std::vector<std::uint64_t> boundsOf(std::int64_t first, std::int64_t count);

    const fs::path m_file;
    std::mutex m_mutex;
    std::vector<std::uint64_t> m_starts{0};
    std::uint64_t m_size = 0;
};

// A cache of the indices of the most recently viewed logs.
class LogIndices {
public:
    std::shared_ptr<LogIndex> of(const fs::path& file);

private:
    std::mutex m_mutex;
    std::list<std::shared_ptr<LogIndex>> m_recent;
};

} // namespace trainyard
