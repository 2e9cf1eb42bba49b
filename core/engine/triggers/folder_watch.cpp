#include "engine/triggers/folder_watch.h"

#include "pipeline/tr.h"
#include "protocol/unfinished_files.h"

#include <array>
#include <csignal>
#include <cstring>

#include <fcntl.h>
#include <fnmatch.h>
#include <linux/magic.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

namespace trainyard {
namespace {

// A writer that has stalled with the file open, as a download may, gets this long.
constexpr double kOpenFilePatienceSeconds = 600;

// These refuse a lease whenever the server has not handed the file over, with or without a writer.
bool isOnNetwork(const FileDescriptor& file)
{
    struct statfs system = {};
    return ::fstatfs(file.get(), &system) != 0 || system.f_type == NFS_SUPER_MAGIC ||
           system.f_type == CIFS_SUPER_MAGIC || system.f_type == SMB2_SUPER_MAGIC;
}

// This also finds a writer that came before the watch. It needs a local file of the engine's own user.
bool isOpenForWriting(const fs::path& path)
{
    const FileDescriptor file(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    // A writer that arrives during the lease raises a signal, and this one is ignored by default.
    return file && ::fcntl(file.get(), F_SETSIG, SIGURG) == 0 &&
           ::fcntl(file.get(), F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN && !isOnNetwork(file);
}

} // namespace

std::vector<FolderFile> filesIn(const fs::path& folder)
{
    std::vector<FolderFile> files;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const fs::path& path = entry->path();
        struct stat status = {};
        if (isHiddenOrUnfinished(path.filename().native()) || ::stat(path.c_str(), &status) != 0 ||
            !S_ISREG(status.st_mode))
            continue;
        // Firefox holds a download's place with an empty file.
        if (status.st_size == 0 && ::access((path.native() + ".part").c_str(), F_OK) == 0)
            continue;
        files.push_back(
            {path,
             phrase("file %1 %2.%3 %4", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec, path),
             static_cast<double>(status.st_ctim.tv_sec) + static_cast<double>(status.st_ctim.tv_nsec) / 1e9});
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
        if (::fnmatch(m_pattern.c_str(), name.c_str(), FNM_CASEFOLD) != 0)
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
