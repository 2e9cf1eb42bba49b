#include "protocol/private_folder.h"

#include "base/text.h"

#include <algorithm>

#include <sys/stat.h>

namespace trainyard {
namespace {

constexpr mode_t kOthers = S_IRWXG | S_IRWXO;

const Strings kOwnFolders = {"artifacts", "buckets", "comparisons", "digests", "endpoints",
                             "gcs",       "runs",    "schedules",   "scratch"};

bool isOwnEntry(const fs::path& entry)
{
    static const Strings files = {"backup.json", "remote.json", "secrets.json", "token", "upkeep.lock"};
    const std::string name = entry.filename();
    return contains(kOwnFolders, name) || contains(files, name) || name.starts_with("trainyard.db") ||
           name.starts_with("engine.") || name.starts_with(".trainyard-");
}

void closeToOthers(const fs::path& path)
{
    if (struct stat status{}; ::stat(path.c_str(), &status) == 0 && (status.st_mode & kOthers) != 0)
        ::chmod(path.c_str(), status.st_mode & ~kOthers);
}

} // namespace

void makePrivate(const fs::path& root)
{
    struct stat status{};
    const auto isOpen = [&] { return ::stat(root.c_str(), &status) == 0 && (status.st_mode & kOthers) != 0; };
    if (!isOpen())
        return;
    std::error_code unreadable;
    const std::vector<fs::path> entries(fs::directory_iterator(root, unreadable), {});
    for (const auto& entry : entries) {
        if (isOwnEntry(entry))
            closeToOthers(entry);
    }
    if ((status.st_mode & S_ISVTX) == 0 && std::ranges::all_of(entries, [](const fs::path& entry) {
            return isOwnEntry(entry) || entry.filename() == "lost+found";
        }))
        closeToOthers(root);
    for (const auto& name : isOpen() ? kOwnFolders : Strings())
        ::mkdir((root / name).c_str(), S_IRWXU);
}

} // namespace trainyard
