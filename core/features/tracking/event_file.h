#pragma once

#include "base/text.h"
#include "store/media_store.h"

#include <set>

namespace trainyard {

// Reads the scalars and media of one TensorBoard event file, piece by piece, while it may still be growing.
class EventFile {
public:
    struct Piece {
        MetricBatch batch;
        // Set if a new session began after the batch, with that session's step and time.
        std::optional<MetricPoint> sessionStart;
        Strings faults;
        std::uint64_t cursor = 0; // where the next piece begins
        bool more = false;        // another piece may be ready
        std::vector<LoggedMedia> media;
    };

    // `prefix` goes before each tag.
    EventFile(fs::path path, std::string prefix, std::uint64_t cursor);

    // Returns when the writer created the file, or 0 if the file does not say. Returns nothing until the
    // first record has been written.
    static std::optional<double> creationTime(const fs::path& path);

    const std::string& prefix() const { return m_prefix; }
    // Continues reading in another copy of the file.
    void moveTo(fs::path path) { m_path = std::move(path); }
    // Returns nothing at the end of the file, or if the next record is still being written.
    std::optional<Piece> read();

private:
    void readEvent(std::string_view bytes, Piece& piece);

    fs::path m_path;
    std::string m_prefix;
    std::uint64_t m_cursor;
    bool m_fromStart;
    std::set<std::string> m_seenTags;
    std::map<std::string, std::string> m_otherPlugins; // by tag
};

} // namespace trainyard
