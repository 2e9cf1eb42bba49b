#pragma once

#include "base/files.h"

#include <chrono>
#include <vector>

namespace trainyard {

// TensorBoard's event files anywhere below `folder`, sorted, which within one folder is oldest first.
std::vector<fs::path> eventFilesBelow(const fs::path& folder);

// Where a script may have logged to, as paths relative to the folder that was searched.
struct TrackingFiles {
    std::vector<fs::path> eventFiles;
    std::vector<fs::path> databases;  // found by file name, so not all are MLflow's
    std::vector<fs::path> mlflowRuns; // the folders of a file store's runs
};

// Searches a working folder repeatedly. It does not follow links, since they lead to data.
class TrackingSearch {
public:
    explicit TrackingSearch(fs::path folder) : m_folder(std::move(folder)) {}

    // The pause between searches grows with the folder, so that they take a hundredth of a core.
    bool isDue() const { return std::chrono::steady_clock::now() >= m_due; }
    TrackingFiles search();

private:
    fs::path m_folder;
    std::chrono::steady_clock::time_point m_due;
};

// On a target, the working folder's event files are mirrored in this subfolder of rank 0's events folder.
constexpr auto kSharedEventsFolder = ".working";

// Updates kSharedEventsFolder. It may be called at any rate, and never throws.
void shareEventFiles(const fs::path& workingFolder, const fs::path& eventsFolder);

} // namespace trainyard
