#pragma once

#include "base/content/file_tree.h"

namespace trainyard {

// Checks stored artifacts against their digests, and remembers the large ones that passed. Stored files gain
// and lose hard links, so it goes by their inodes, sizes and modification times, not by their change times.
class ArtifactChecks {
public:
    enum class Depth : std::uint8_t {
        Quick, // trusts a remembered folder if it has very many files
        Stat,  // looks at every file, and hashes unless all are as remembered
        Hash,
    };

    explicit ArtifactChecks(const fs::path& memoFolder) : m_folder(memoFolder) {}

    // The file name of `stored` is its expected digest. Throws only on cancellation.
    bool passes(const fs::path& stored, Depth depth) const;
    // Remembers a newly stored artifact as intact.
    void trust(const fs::path& stored) const;
    void forget(const fs::path& stored) const;

    static bool isWorthRemembering(std::size_t files, std::uint64_t bytes);

private:
    fs::path memoOf(const fs::path& stored) const;
    void remember(const fs::path& stored, const Listing& listing) const;

    fs::path m_folder;
};

} // namespace trainyard
