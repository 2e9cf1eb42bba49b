#pragma once

#include "base/content/file_tree.h"

#include <map>

namespace trainyard {

// Verifies the artifacts of one workspace or backup by hashing them again. A file that several artifacts
// share is hashed only once.
class ContentCache {
public:
    bool matches(const fs::path& artifact, const std::string& digest)
    {
        try {
            const Listing listing = listTree(artifact);
            FileTree tree{.folder = listing.folder, .emptyFolders = listing.emptyFolders};
            for (const auto& [path, version, executable] : listing.files) {
                TreeEntry& entry =
                    tree.entries.emplace_back(TreeEntry{.path = path, .executable = executable});
                std::string& known = m_digests[{version.inode, version.size, version.modified}];
                if (known.empty())
                    known = digestOfFile(pathOf(artifact, entry));
                entry.digest = known;
            }
            return tree.digest() == digest;
        } catch (const Error&) {
            return false;
        }
    }

private:
    std::map<std::tuple<std::uint64_t, std::uint64_t, std::int64_t>, std::string> m_digests;
};

} // namespace trainyard
