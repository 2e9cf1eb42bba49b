#pragma once

#include "base/content/digest.h"
#include "base/content/listing.h"
#include "base/json.h"

#include <vector>

namespace trainyard {

struct TreeEntry {
    std::string path; // inside the folder; empty for a lone file
    std::string digest;
    std::uint64_t size = 0;
    bool executable = false;
    std::string interpreter; // an executable script's first line, after the #!
};

struct TreeSummary {
    std::string digest;
    std::uint64_t size = 0;
};

// The content of a file or a folder, without the name that it has. Links are followed.
struct FileTree {
    bool folder = false;
    std::vector<TreeEntry> entries; // sorted by path
    Strings emptyFolders;           // sorted
    // Replaces `entries` and `emptyFolders` for a folder that is already stored.
    std::optional<TreeSummary> summary;

    std::string digest() const;
    std::uint64_t size() const;

    Json toJson() const;
    // Names a folder by its digest alone, so it must be stored before the JSON is used.
    Json toShortJson() const;
    // Refuses a path that would lead out of the folder.
    static FileTree fromJson(const Json& json);
};

// `leaveOut` is called for every path inside a folder.
FileTree scanTree(const fs::path& root, const FileHasher& hasher, const PathFilter& leaveOut = {});
FileTree hashFiles(const fs::path& root, const Listing& listing, const FileHasher& hasher);
// Returns the path on disk of an entry of the tree at `root`.
fs::path pathOf(const fs::path& root, const TreeEntry& entry);

} // namespace trainyard
