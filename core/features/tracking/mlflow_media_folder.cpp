#include "features/tracking/mlflow_media_folder.h"

#include "base/clock.h"
#include "features/tracking/media_files.h"

namespace trainyard {

std::vector<MlflowMediaFolder::File> MlflowMediaFolder::read(bool scriptEnded)
{
    constexpr std::uint64_t kBytesAtOnce = std::uint64_t{32} << 20U;
    constexpr std::size_t kFilesAtOnce = 500;
    // A newer file may still be being written.
    constexpr double kSettled = 0.3;
    const auto start = std::chrono::steady_clock::now();
    if (!std::exchange(m_more, false) && !scriptEnded && start < m_due)
        return {};
    std::vector<File> files;
    std::uint64_t bytes = 0;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(m_folder, error); entry != fs::end(entry) && !m_more;
         entry.increment(error)) {
        if (entry->is_directory(error) && fs::exists(entry->path() / "MLmodel", error))
            entry.disable_recursion_pending();
        if (!mediaKindOfFile(entry->path().filename().native()) || entry->is_symlink(error) ||
            !entry->is_regular_file(error) || sizeOrZero(*entry) > kBytesAtOnce)
            continue;
        const auto modified = entry->last_write_time(error);
        const double time =
            std::chrono::duration<double>(std::chrono::file_clock::to_sys(modified).time_since_epoch())
                .count();
        const std::string path = entry->path().lexically_relative(m_folder);
        if (time < m_since || (!scriptEnded && time > now() - kSettled) ||
            std::exchange(m_known[path], modified) == modified)
            continue;
        files.push_back({path, readFile(*entry)});
        bytes += files.back().content.size();
        m_more = bytes >= kBytesAtOnce || files.size() >= kFilesAtOnce;
    }
    const auto end = std::chrono::steady_clock::now();
    m_due = end + 50 * (end - start);
    return files;
}

} // namespace trainyard
