#pragma once

#include "base/files.h"
#include "base/text.h"

namespace trainyard {

// What changes when a file does. Times are in nanoseconds.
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

// `leaveOut` is asked about everything inside a folder. The folder `skipped` is left out by any name.
Listing listTree(const fs::path& root, const PathFilter& leaveOut = {}, const fs::path& skipped = {});

// A file system's clock is coarse: a file that was changed after this time, in nanoseconds, can change again
// and keep its times.
std::int64_t settledBefore();

} // namespace trainyard
