#pragma once

#include "base/content/file_tree.h"

namespace trainyard {

// Remembers the digests of a folder's files while their timestamps are unchanged, as git's index does. It is
// a cache in this machine's byte order: an index that is damaged or of another version reads as empty.
class StatIndex {
public:
    // With an empty path, it remembers nothing.
    explicit StatIndex(fs::path file);

    // Fills in the entry's digest and interpreter, if they are known. Call it in path order.
    bool recall(const FileVersion& version, TreeEntry& entry);
    // Leaves out the files that changed after `settled`. Best effort.
    void save(const Listing& listing, const FileTree& tree, std::int64_t settled) const;

private:
    fs::path m_file;
    std::string m_records;
    std::size_t m_next = 0;
    std::size_t m_recalled = 0;
};

} // namespace trainyard
