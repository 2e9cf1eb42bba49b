#pragma once

#include "base/files.h"

#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <vector>

namespace trainyard {

struct FolderFile {
    fs::path path;
    std::string key;    // from its path, size and modification time, so that a rewritten file is a new one
    double changed = 0; // when it was last written or renamed
};

// Returns nothing unless the path is a regular file.
std::optional<FolderFile> folderFileAt(const fs::path& path);
// A backup's name matches only a pattern that itself looks like a backup.
bool fitsPattern(const std::string& name, const std::string& pattern);

// The files directly in the folder, but for hidden and unfinished ones. Throws when it cannot be read.
std::vector<FolderFile> filesIn(const fs::path& folder);

// Finds the files of a folder that are complete. Listing it is what counts, so that network folders work and
// nothing is lost while no engine runs; inotify only says which files were renamed in, and which are still
// open.
class FolderWatch {
public:
    FolderWatch(fs::path folder, std::string pattern, double settleSeconds);

    // Returns the complete files that it has not returned before, oldest first. It blocks.
    std::vector<FolderFile> arrivals();

private:
    using Clock = std::chrono::steady_clock;

    struct Sighting {
        std::string key;
        double changed = 0;
        Clock::time_point since;
        bool given = false;
    };

    void readNotices();
    bool isComplete(const std::string& name, const Sighting& sighting) const;

    fs::path m_folder;
    std::string m_pattern;
    double m_settleSeconds;
    FileDescriptor m_notices;
    std::map<std::string, Sighting> m_sightings; // by name
    std::set<std::string> m_renamedIn;
    std::set<std::string> m_beingWritten;
};

} // namespace trainyard
