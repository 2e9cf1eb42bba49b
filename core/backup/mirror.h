#pragma once

#include "backup/verification.h"

#include <map>

namespace trainyard {

// Copies from one workspace or backup to another, preserving symbolic links, sparse files and hard links.
// Paths are relative to those two folders. Files that only a running engine or step needs are left out.
class Mirror {
public:
    enum class Update : std::uint8_t {
        Always,
        IfLonger, // for files that should no longer change: a shorter one is damaged
    };

    Mirror(fs::path from, fs::path to) : m_from(std::move(from)), m_to(std::move(to)) {}

    // Copies `path`, keeping files that only the destination has.
    void copy(const fs::path& path, Update update = Update::Always);
    // Copies `path` to `place`, a new location on the destination's file system.
    void copyAs(const fs::path& path, const fs::path& place);
    // Returns whether source and destination have the same files at `path`, by size and time. If so, calls
    // adopt().
    bool adoptIfSame(const fs::path& path);
    // Lets later copies hard-link to the destination's files at `path`, which must be known to be good.
    void adopt(const fs::path& path);
    // Removes what the source no longer has.
    void prune(const fs::path& path) const;

    std::uint64_t files = 0; // copied
    std::uint64_t bytes = 0;
    std::vector<Damage> damage;

private:
    void copyEntry(const fs::path& path, const fs::path& target, Update update);
    void copyFile(const fs::path& path, const fs::path& target, Update update);

    fs::path m_from;
    fs::path m_to;
    // The copies by source inode. Stored files never change, so one copy serves all hard links to a file.
    std::map<std::tuple<std::uint64_t, std::uint64_t, std::int64_t>, std::string> m_copies;
};

} // namespace trainyard
