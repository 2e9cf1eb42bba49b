#include "backup/mirror.h"

#include "base/content/file_copy.h"
#include "base/content/file_tree.h"
#include "store/upkeep/stored_files.h"

#include <unistd.h>

namespace trainyard {
namespace {

// A step's own files may have any name, so only whole paths count.
bool isPassing(const fs::path& path)
{
    const std::vector<fs::path> parts(path.begin(), path.end());
    if (parts.size() == 3 && parts[0] == "endpoints")
        return parts[2] == "job.json";
    if (parts.size() < 3 || parts[0] != "runs")
        return false;
    if (parts.size() == 3)
        return parts[2] == ".environment";
    const auto step = std::find_if(parts.begin() + 2, parts.end(), std::mem_fn(&fs::path::has_extension));
    return step == parts.end() - 2 && isAttemptFolder(*step) &&
           contains(Strings{"inputs", "overlay", "scratch"}, parts.back().native());
}

auto inodeKeyOf(const FileVersion& version)
{
    return std::tuple(version.inode, version.size, version.modified);
}

} // namespace

void Mirror::copy(const fs::path& path, Update update)
{
    fs::create_directories((m_to / path).parent_path());
    copyEntry(path, m_to / path, update);
}

void Mirror::copyAs(const fs::path& path, const fs::path& place)
{
    copyEntry(path, place, Update::Always);
}

void Mirror::copyEntry(const fs::path& path, const fs::path& target, Update update)
{
    const fs::path source = m_from / path;
    std::error_code unknown;
    const fs::file_status kind = fs::symlink_status(source, unknown);
    // A running step may remove its files at any time.
    if (isPassing(path) || kind.type() == fs::file_type::not_found)
        return;
    if (!fs::is_symlink(kind) && ::access(source.c_str(), fs::is_directory(kind) ? R_OK | X_OK : R_OK) != 0) {
        if (errno != ENOENT)
            damage.push_back({path, systemError("read", source).what()});
        return;
    }
    if (fs::symlink_status(target).type() != kind.type())
        removeTree(target);
    try {
        if (fs::is_directory(kind)) {
            fs::create_directory(target);
            for (const auto& entry : entriesIn(source))
                copyEntry(path / entry.filename(), target / entry.filename(), update);
        } else if (fs::is_symlink(kind)) {
            const TemporaryPath draft(m_to);
            fs::copy_symlink(source, draft.path());
            fs::rename(draft.path(), target);
        } else if (fs::is_regular_file(kind)) {
            copyFile(path, target, update);
        }
    } catch (const std::exception& error) {
        if (fs::exists(fs::symlink_status(source, unknown)))
            throw badInput(error.what());
    }
}

void Mirror::copyFile(const fs::path& path, const fs::path& target, Update update)
{
    const fs::path source = m_from / path;
    const FileVersion version = listTree(source).files.at(0).version;
    const auto modified = fs::last_write_time(source);
    if (fs::exists(target)) {
        const std::uint64_t had = fs::file_size(target);
        if (update == Update::IfLonger && version.size < had)
            damage.push_back({path, "Cut short since its run ended. The backup keeps its earlier copy."});
        if (update == Update::IfLonger ? version.size <= had
                                       : version.size == had && fs::last_write_time(target) == modified)
            return;
    }
    const TemporaryPath draft(m_to);
    if (const auto twin = m_copies.find(inodeKeyOf(version));
        twin == m_copies.end() || ::link(twin->second.c_str(), draft.path().c_str()) != 0) {
        copyContent(source, draft.path(),
                    static_cast<unsigned>(fs::status(source).permissions() & fs::perms::all));
        fs::last_write_time(draft.path(), modified);
        ++files;
        bytes += version.size;
    }
    fs::rename(draft.path(), target);
}

bool Mirror::adoptIfSame(const fs::path& path)
{
    try {
        const Listing source = listTree(m_from / path);
        const Listing copied = listTree(m_to / path);
        const auto isSame = [](const ListedFile& one, const ListedFile& other) {
            return one.path == other.path && one.version.size == other.version.size &&
                   one.version.modified == other.version.modified && one.executable == other.executable;
        };
        if (source.emptyFolders != copied.emptyFolders ||
            !std::ranges::equal(source.files, copied.files, isSame))
            return false;
    } catch (const Error&) {
        return false;
    }
    adopt(path);
    return true;
}

void Mirror::adopt(const fs::path& path)
{
    for (const auto& file : listTree(m_from / path).files)
        m_copies[inodeKeyOf(file.version)] = pathOf(m_to / path, {file.path});
}

void Mirror::prune(const fs::path& path) const
{
    std::error_code unknown;
    if (isPassing(path) || fs::symlink_status(m_from / path, unknown).type() == fs::file_type::not_found) {
        removeTree(m_to / path);
    } else if (fs::is_directory(fs::symlink_status(m_to / path))) {
        for (const auto& entry : entriesIn(m_to / path))
            prune(path / entry.filename());
    }
}

} // namespace trainyard
