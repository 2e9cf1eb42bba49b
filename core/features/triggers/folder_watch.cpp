#include "features/triggers/folder_watch.h"

#include "base/content/open_files.h"
#include "protocol/unfinished_files.h"
#include "qt/tr.h"

#include <array>
#include <cstring>

#include <fnmatch.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

namespace trainyard {

std::optional<FolderFile> folderFileAt(const fs::path& path)
{
    struct stat status = {};
    if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode))
        return std::nullopt;
    return FolderFile{
        path, phrase("file %1 %2.%3 %4", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec, path),
        static_cast<double>(status.st_ctim.tv_sec) + static_cast<double>(status.st_ctim.tv_nsec) / 1e9};
}

bool fitsPattern(const std::string& name, const std::string& pattern)
{
    return !isHiddenOrUnfinished(name) && (!isBackup(name) || isBackup(pattern)) &&
           ::fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD) == 0;
}

std::vector<FolderFile> filesIn(const fs::path& folder)
{
    std::vector<FolderFile> files;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const fs::path& path = entry->path();
        auto file = isHiddenOrUnfinished(path.filename().native()) ? std::nullopt : folderFileAt(path);
        // Firefox holds a download's place with an empty file.
        if (file && (::access((path.native() + ".part").c_str(), F_OK) != 0 || sizeOrZero(path) > 0))
            files.push_back(std::move(*file));
    }
    if (error)
        throw badInput(Tr::tr("Cannot read the folder %1: %2.", folder, error.message()));
    return files;
}

FolderWatch::FolderWatch(fs::path folder, std::string pattern, double settleSeconds)
    : m_folder(std::move(folder)),
      m_pattern(std::move(pattern)),
      m_settleSeconds(settleSeconds),
      m_notices(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC))
{
}

void FolderWatch::readNotices()
{
    // Each time, since the folder may have been made anew.
    ::inotify_add_watch(m_notices.get(), m_folder.c_str(),
                        IN_MOVED_TO | IN_MOVED_FROM | IN_DELETE | IN_MODIFY | IN_CLOSE_WRITE);
    std::array<char, 16'384> buffer{};
    for (ssize_t count = 0; (count = ::read(m_notices.get(), buffer.data(), buffer.size())) > 0;) {
        inotify_event notice = {};
        for (std::size_t at = 0; std::cmp_less(at, count); at += sizeof notice + notice.len) {
            std::memcpy(&notice, &buffer[at], sizeof notice);
            const std::string name = notice.len > 0 ? &buffer[at + sizeof notice] : "";
            if ((notice.mask & IN_Q_OVERFLOW) != 0) {
                m_renamedIn.clear();
                m_beingWritten.clear();
            }
            m_renamedIn.erase(name);
            m_beingWritten.erase(name);
            if ((notice.mask & IN_MOVED_TO) != 0)
                m_renamedIn.insert(name);
            if ((notice.mask & IN_MODIFY) != 0)
                m_beingWritten.insert(name);
        }
    }
}

bool FolderWatch::isComplete(const std::string& name, const Sighting& sighting) const
{
    if (m_renamedIn.contains(name))
        return true;
    const double unchanged = std::chrono::duration<double>(Clock::now() - sighting.since).count();
    return unchanged >= m_settleSeconds &&
           (unchanged >= kOpenFilePatienceSeconds ||
            !(m_beingWritten.contains(name) || isOpenForWriting(m_folder / name)));
}

std::vector<FolderFile> FolderWatch::arrivals()
{
    readNotices();
    std::vector<FolderFile> files = filesIn(m_folder);
    // A file that was listed in mid-write has its notice by now.
    const auto renamedBefore = m_renamedIn;
    readNotices();

    std::map<std::string, Sighting> sightings;
    std::vector<FolderFile> complete;
    for (auto& file : files) {
        const std::string name = file.path.filename();
        if (!fitsPattern(name, m_pattern))
            continue;
        Sighting& sighting = sightings[name] = m_sightings[name];
        if (sighting.key != file.key || (!sighting.given && sighting.changed != file.changed))
            sighting = {file.key, file.changed, Clock::now()};
        // After a rename during the listing, what was listed may be the file that it replaced.
        if (sighting.given || m_renamedIn.contains(name) != renamedBefore.contains(name) ||
            !isComplete(name, sighting))
            continue;
        sighting.given = true;
        m_renamedIn.erase(name);
        complete.push_back(std::move(file));
    }
    m_sightings = std::move(sightings);
    std::ranges::sort(complete, {}, [](const FolderFile& file) { return std::tie(file.changed, file.path); });
    return complete;
}

} // namespace trainyard
