#pragma once

#include "base/files.h"

#include <chrono>
#include <vector>

namespace trainyard {

// TensorBoard's event files anywhere below `folder`, sorted, which within one folder is oldest first.
std::vector<fs::path> eventFilesBelow(const fs::path& folder);
// The same for W&B's run-ID.wandb files.
std::vector<fs::path> wandbFilesBelow(const fs::path& folder);

// In this file beside its metrics file, a Python process lists the W&B files that it has begun. They may lie
// anywhere.
constexpr auto kWandbListName = "wandb-runs";
std::vector<fs::path> listedWandbFiles(const fs::path& processFolder);

inline fs::path wandbMediaOf(const fs::path& wandbFile)
{
    return wandbFile.parent_path() / "files/media";
}

// Where a script may have logged to, as paths relative to the folder that was searched.
struct TrackingFiles {
    std::vector<fs::path> eventFiles;
    std::vector<fs::path> databases;       // found by file name, so not all are MLflow's
    std::vector<fs::path> mlflowRuns;      // the folders of a file store's runs
    std::vector<fs::path> mlflowArtifacts; // RUN/artifacts, of either kind of store
    std::vector<fs::path> wandbFiles;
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

// On a target, the working folder's event files and W&B's runs are mirrored in this subfolder of rank 0's
// events folder.
constexpr auto kSharedEventsFolder = ".working";

// Updates kSharedEventsFolder. It may be called at any rate, and never throws. The `last` call is never put
// off, since a W&B run outside the working folder comes back in no other way.
void shareEventFiles(const fs::path& workingFolder, const fs::path& eventsFolder, bool last);

} // namespace trainyard
