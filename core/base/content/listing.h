#pragma once

#include "base/files.h"
#include "base/text.h"

namespace trainyard {

// The stat() fields that show whether a file has changed. Times are in nanoseconds.
struct FileVersion {
    std::uint64_t inode = 0;
    std::uint64_t size = 0;
    std::int64_t modified = 0;
    std::int64_t changed = 0;

    bool operator==(const FileVersion&) const = default;
};

struct ListedFile {
    std::string path; // inside the folder; empty for a lone file
    FileVersion version;
    bool executable = false;
};

// A file or a folder as stat() sees it. Links are followed.
struct Listing {
    bool folder = false;
    std::vector<ListedFile> files; // sorted by path
    Strings emptyFolders;          // sorted

    std::uint64_t size() const;
};

using PathFilter = std::function<bool(const fs::path&)>;

// `leaveOut` is called for every path inside a folder. The folder `skipped` is left out whichever path leads
// to it.
Listing listTree(const fs::path& root, const PathFilter& leaveOut = {}, const fs::path& skipped = {});

// Returns a time just before now, in nanoseconds. File timestamps are coarse, so a file that changed after
// this time can change again and keep the same timestamps.
std::int64_t settledBefore();

} // namespace trainyard
