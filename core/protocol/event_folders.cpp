#include "protocol/event_folders.h"

#include <algorithm>
#include <set>

namespace trainyard {

std::vector<fs::path> eventFilesBelow(const fs::path& folder)
{
    std::vector<fs::path> files;
    std::set<fs::path> linked;
    std::error_code error;
    const auto options =
        fs::directory_options::skip_permission_denied | fs::directory_options::follow_directory_symlink;
    for (fs::recursive_directory_iterator entry(folder, options, error);
         entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        // Only a link that leads elsewhere is followed, and once: `latest` would repeat a run, and `..` never
        // end.
        if (entry->is_symlink(error) && entry->is_directory(error)) {
            const fs::path target = fs::canonical(*entry, error);
            const auto inside = [](const fs::path& inner, const fs::path& outer) {
                return std::ranges::mismatch(inner, outer).in2 == outer.end();
            };
            if (const fs::path root = fs::canonical(folder, error);
                inside(target, root) || inside(root, target) || !linked.insert(target).second)
                entry.disable_recursion_pending();
        }
        const std::string name = entry->path().filename();
        if (name.find("tfevents") != std::string::npos && !name.ends_with(".profile-empty") &&
            entry->is_regular_file(error))
            files.push_back(entry->path());
    }
    std::ranges::sort(files);
    return files;
}

} // namespace trainyard
