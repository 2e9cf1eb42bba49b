#include "protocol/working_folder.h"

#include "base/cancellation.h"
#include "base/text.h"

#include <algorithm>
#include <set>

#include <fcntl.h>
#include <linux/fs.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace trainyard {
namespace {

std::vector<fs::path> entriesInside(const fs::path& folder)
{
    std::error_code gone;
    return {fs::directory_iterator(folder, gone), fs::directory_iterator()};
}

// A layout is a sequence of these, each ended by a zero byte.
std::string layoutEntry(const fs::path& name, const struct stat& status)
{
    return phrase("%1 %2.%3 %4", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec, name);
}

std::string layoutEntryOf(const fs::path& folder, const fs::path& name)
{
    struct stat status{};
    ::lstat((folder / name).c_str(), &status);
    return layoutEntry(name, status) + '\0';
}

class WrittenFiles {
public:
    WrittenFiles(fs::path folder, bool removesOthers)
        : m_folder(std::move(folder)), m_removesOthers(removesOthers)
    {
        const fs::path layout = layoutOf(m_folder);
        for (auto& entry : split(sizeOrZero(layout) > 0 ? readFile(layout) : "", '\0'))
            m_laidOut.insert(std::move(entry));
        search({});
        std::ranges::sort(found);
    }

    std::vector<fs::path> found;

private:
    void search(const fs::path& inside)
    {
        for (const auto& path : entriesInside(m_folder / inside)) {
            const fs::path name = inside / path.filename();
            struct stat status{};
            if (::lstat(path.c_str(), &status) != 0)
                continue;
            const auto before = found.size();
            if (S_ISDIR(status.st_mode) && path.filename() != "__pycache__") {
                if (m_removesOthers && (status.st_mode & S_IRWXU) != S_IRWXU)
                    ::chmod(path.c_str(), status.st_mode | S_IRWXU);
                search(name);
            } else if ((S_ISREG(status.st_mode) || S_ISLNK(status.st_mode)) &&
                       !m_laidOut.contains(layoutEntry(name, status))) {
                found.push_back(name);
            }
            if (m_removesOthers && found.size() == before)
                removeTree(path);
        }
    }

    fs::path m_folder;
    bool m_removesOthers;
    std::set<std::string> m_laidOut;
};

} // namespace

void cloneFile(const fs::path& source, const fs::path& destination)
{
    const auto mode = static_cast<unsigned>(fs::status(source).permissions() | fs::perms::owner_write);
    if (const auto copy = openFile(destination, O_WRONLY | O_CREAT | O_EXCL, mode);
        ::ioctl(copy.get(), FICLONE, openFile(source, O_RDONLY).get()) != 0) {
        streamFile(source, [&](std::string_view bytes) {
            throwIfCancelled();
            writeAll(copy, bytes, destination);
        });
    }
    fs::last_write_time(destination, fs::last_write_time(source));
}

void placeTree(const fs::path& source, const fs::path& destination, Sharing sharing)
{
    throwIfCancelled();
    const auto status = fs::symlink_status(source);
    if (!fs::is_directory(status) || !fs::is_directory(fs::symlink_status(destination)))
        removeTree(destination);
    if (fs::is_directory(status)) {
        fs::create_directories(destination);
        for (const auto& entry : entriesInside(source))
            placeTree(entry, destination / entry.filename(), sharing);
    } else if (fs::is_symlink(status)) {
        fs::copy_symlink(source, destination);
    } else if (sharing == Sharing::Copy || ::link(source.c_str(), destination.c_str()) != 0) {
        // Not every file system has hard links.
        cloneFile(source, destination);
    }
}

void layOutFiles(const fs::path& source, const fs::path& folder, Sharing sharing)
{
    placeTree(source, folder, sharing);
    std::string entries;
    // So that even a change within the clock's next tick shows.
    const auto earlier = fs::file_time_type::clock::now() - std::chrono::seconds(2);
    for (const auto& entry : fs::recursive_directory_iterator(source)) {
        const fs::path name = entry.path().lexically_relative(source);
        if (entry.is_directory())
            continue;
        if (fs::hard_link_count(folder / name) == 1)
            fs::last_write_time(folder / name, earlier);
        entries += layoutEntryOf(folder, name);
    }
    appendToFile(layoutOf(folder), entries);
}

void noteLaidOut(const fs::path& folder, const fs::path& file)
{
    appendToFile(layoutOf(folder), layoutEntryOf(folder, file.lexically_relative(folder)));
}

std::vector<fs::path> writtenFiles(const fs::path& folder)
{
    return WrittenFiles(folder, false).found;
}

bool leaveOnlyWritten(const fs::path& folder)
{
    return !WrittenFiles(folder, true).found.empty();
}

} // namespace trainyard
