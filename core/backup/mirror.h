#pragma once

#include "backup/verification.h"

#include <map>

namespace trainyard {

// Copies from one workspace or backup to another: links as links, holes as holes, and files that share an
// inode as such. Paths start at those two folders. What only a running engine or step needs is left out.
class Mirror {
public:
    enum class Update : std::uint8_t {
        Always,
        IfLonger, // for files that should no longer change: a shorter one is damaged
    };

    Mirror(fs::path from, fs::path to) : m_from(std::move(from)), m_to(std::move(to)) {}

    // Adds to what is there.
    void copy(const fs::path& path, Update update = Update::Always);
    // Copies to a new place on the destination's file system.
    void copyAs(const fs::path& path, const fs::path& place);
    // Whether the two have the same files, by size and time. If so, later copies may share them.
    bool adoptIfSame(const fs::path& path);
    // Later copies may share the files of this one, which is known to be good.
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
    // Stored files never change, so a copy can stand for all names of one.
    std::map<std::tuple<std::uint64_t, std::uint64_t, std::int64_t>, std::string> m_copies;
};

} // namespace trainyard
