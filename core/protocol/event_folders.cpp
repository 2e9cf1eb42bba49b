#include "protocol/event_folders.h"

#include <algorithm>

namespace trainyard {

std::vector<fs::path> eventFilesBelow(const fs::path& folder)
{
    std::vector<fs::path> files;
    std::error_code error;
    const auto options = fs::directory_options::skip_permission_denied;
    for (fs::recursive_directory_iterator entry(folder, options, error);
         entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        const std::string name = entry->path().filename();
        if (name.find("tfevents") != std::string::npos && !name.ends_with(".profile-empty") &&
            entry->is_regular_file(error))
            files.push_back(entry->path());
    }
    std::ranges::sort(files);
    return files;
}

} // namespace trainyard
