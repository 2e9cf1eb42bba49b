#include "base/content/listing.h"

#include "base/cancellation.h"
#include "base/clock.h"

#include <algorithm>
#include <memory>

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

namespace trainyard {
namespace {

constexpr std::size_t kMaxEntries = 1'000'000;

std::int64_t nanoseconds(const timespec& time)
{
    // Unsigned, since a file may claim any year.
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000U +
                                     static_cast<std::uint64_t>(time.tv_nsec));
}

// It works on descriptors and plain strings, because fs::path would take longer than the system calls.
class Walker {
public:
    Walker(const fs::path& root, const PathFilter& leaveOut, const fs::path& skipped)
        : m_root(root), m_leaveOut(leaveOut)
    {
        if (struct stat status{}; ::stat(skipped.c_str(), &status) == 0)
            m_skipped = {status.st_dev, status.st_ino};
    }

    void visit(int parent, const char* name, std::string inside)
    {
        throwIfCancelled();
        struct stat status{};
        if (::fstatat(parent, name, &status, 0) != 0)
            throw unreadable(inside);
        if (S_ISDIR(status.st_mode))
            visitFolder(parent, name, inside, {status.st_dev, status.st_ino});
        else if (S_ISREG(status.st_mode))
            addFile(std::move(inside), status);
        else
            throw badInput(phrase("%1 is neither a file nor a folder.", located(inside)));
    }

    Listing listing;

private:
    using Identity = std::pair<dev_t, ino_t>;

    fs::path located(const std::string& inside) const { return inside.empty() ? m_root : m_root / inside; }

    Error unreadable(const std::string& inside) const
    {
        const int cause = errno;
        return badInput(
            phrase("Cannot read %1: %2.", located(inside), std::generic_category().message(cause)));
    }

    void visitFolder(int parent, const char* name, const std::string& inside, const Identity& identity)
    {
        if (identity == m_skipped && !inside.empty())
            return;
        if (contains(m_ancestors, identity))
            throw badInput(phrase("%1 links back to a folder that holds it.", located(inside)));
        listing.folder = true;
        const int descriptor = ::openat(parent, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        const std::unique_ptr<DIR, int (*)(DIR*)> folder(descriptor < 0 ? nullptr : ::fdopendir(descriptor),
                                                         ::closedir);
        if (!folder)
            throw unreadable(inside);
        Strings names;
        for (errno = 0; const dirent* entry = ::readdir(folder.get()); errno = 0) {
            if (const std::string_view child = entry->d_name; child != "." && child != "..")
                names.emplace_back(child);
        }
        if (errno != 0)
            throw unreadable(inside);
        if (names.empty() && !inside.empty())
            listing.emptyFolders.push_back(inside);
        std::ranges::sort(names);
        m_ancestors.push_back(identity);
        const std::string prefix = inside.empty() ? "" : inside + '/';
        for (const auto& child : names) {
            if (std::string path = prefix + child; !m_leaveOut || !m_leaveOut(m_root / path))
                visit(descriptor, child.c_str(), std::move(path));
        }
        m_ancestors.pop_back();
    }

    void addFile(std::string inside, const struct stat& status)
    {
        if (listing.files.size() == kMaxEntries)
            throw Error(ErrorCode::TooLarge, phrase("A folder may hold %1 files at most.", kMaxEntries));
        listing.files.push_back({std::move(inside),
                                 {status.st_ino, static_cast<std::uint64_t>(status.st_size),
                                  nanoseconds(status.st_mtim), nanoseconds(status.st_ctim)},
                                 (status.st_mode & S_IXUSR) != 0});
    }

    const fs::path& m_root;
    const PathFilter& m_leaveOut;
    std::optional<Identity> m_skipped;
    std::vector<Identity> m_ancestors;
};

} // namespace

std::uint64_t Listing::size() const
{
    std::uint64_t total = 0;
    for (const auto& file : files)
        total += file.version.size;
    return total;
}

Listing listTree(const fs::path& root, const PathFilter& leaveOut, const fs::path& skipped)
{
    Walker walker(root, leaveOut, skipped);
    walker.visit(AT_FDCWD, root.c_str(), {});
    // The walk gives a/b before a.txt.
    if (auto& files = walker.listing.files; !std::ranges::is_sorted(files, {}, &ListedFile::path))
        std::ranges::stable_sort(files, {}, &ListedFile::path);
    std::ranges::sort(walker.listing.emptyFolders);
    return std::move(walker.listing);
}

std::int64_t settledBefore()
{
    return static_cast<std::int64_t>((now() - 3) * 1e9);
}

} // namespace trainyard
