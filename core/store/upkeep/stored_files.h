#pragma once

#include "base/content/digest.h"
#include "protocol/workspace.h"

#include <vector>

// Finding what lies in a workspace or a backup.
namespace trainyard {

// Returns an empty list if the folder does not exist.
inline std::vector<fs::path> entriesIn(const fs::path& folder)
{
    std::error_code absent;
    return {fs::directory_iterator(folder, absent), fs::directory_iterator()};
}

inline fs::path artifactIn(const Workspace& workspace, const std::string& digest)
{
    return workspace.artifacts() / digest.substr(0, 2) / digest;
}

inline std::vector<fs::path> artifactsIn(const Workspace& workspace)
{
    std::vector<fs::path> artifacts;
    for (const auto& shelf : entriesIn(workspace.artifacts()))
        std::ranges::move(entriesIn(shelf), std::back_inserter(artifacts));
    std::erase_if(artifacts, [](const fs::path& path) { return !isDigest(path.filename().native()); });
    return artifacts;
}

// Whether the folder is runs/RUN/…/STEP.ATTEMPT. It must lie in a run's folder, and not inside an attempt's.
inline bool isAttemptFolder(const fs::path& folder)
{
    const std::string ending = folder.extension();
    return ending.size() > 1 && ending.find_first_not_of("0123456789", 1) == std::string::npos;
}

} // namespace trainyard
