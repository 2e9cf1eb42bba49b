#pragma once

#include "base/json.h"
#include "content/digest.h"

#include <vector>

namespace trainyard {

struct TreeEntry {
    std::string path; // inside the folder; empty for a lone file
    std::string digest;
    std::uint64_t size = 0;
    bool executable = false;
    std::string interpreter; // an executable script's first line, after the #!
};

// The content of a file or a folder, without the name that it has. Links are followed.
struct FileTree {
    bool folder = false;
    std::vector<TreeEntry> entries; // sorted by path

    std::string digest() const;
    std::uint64_t size() const;

    Json toJson() const;
    // Refuses a path that would lead out of the folder.
    static FileTree fromJson(const Json& json);
};

using PathFilter = std::function<bool(const fs::path&)>;

// `leaveOut` is asked about everything inside a folder.
FileTree scanTree(const fs::path& root, const FileHasher& hasher, const PathFilter& leaveOut = {});
// Where an entry of the tree at `root` lies.
fs::path pathOf(const fs::path& root, const TreeEntry& entry);

} // namespace trainyard
