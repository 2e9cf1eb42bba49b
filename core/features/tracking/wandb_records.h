#pragma once

#include "base/files.h"
#include "base/text.h"

namespace trainyard {

// Reads the records of a run-ID.wandb file, which may still be growing. It is a LevelDB log: a record is cut
// into chunks that stay within blocks of 32 KiB.
class WandbRecords {
public:
    explicit WandbRecords(fs::path path) : m_path(std::move(path)) {}

    const fs::path& path() const { return m_path; }
    // Continues reading in another copy of the file.
    void moveTo(fs::path path) { m_path = std::move(path); }
    // Returns nothing at the end of the file, or if the next record is not whole yet. Damage is skipped, and
    // the first of it is told in `faults`.
    std::optional<std::string> next(Strings& faults);
    // Where the last record ended.
    std::uint64_t cursor() const { return m_cursor; }
    // Whether there are bytes past the cursor, in a file that is W&B's.
    bool hasRest() const { return !m_isForeign && sizeOrZero(m_path) > m_cursor; }

private:
    bool readHeader(Strings& faults);
    // Returns fewer at the end of the file.
    std::string_view bytesAt(std::uint64_t offset, std::size_t count);

    fs::path m_path;
    std::uint64_t m_cursor = 0;
    std::uint64_t m_bufferStart = 0;
    std::string m_buffer;
    bool m_isForeign = false;
    bool m_hasComplained = false;
};

} // namespace trainyard
