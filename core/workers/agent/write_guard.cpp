#include "workers/agent/write_guard.h"

#include "base/paths.h"
#include "protocol/working_folder.h"

#include <fcntl.h>
#include <sys/file.h>

namespace trainyard {
namespace {

Strings realPaths(Strings paths)
{
    for (auto& path : paths)
        path = fs::weakly_canonical(path);
    return paths;
}

// A node shows these to the engine by a hard link of its own.
bool isLiveEventFile(const fs::path& path, fs::file_status status)
{
    return (status.permissions() & fs::perms::owner_write) != fs::perms::none &&
           (path.filename().native().find("tfevents") != std::string::npos || path.extension() == ".wandb");
}

void unshare(const fs::path& path)
{
    std::error_code gone;
    const auto status = fs::symlink_status(path, gone);
    if (fs::is_directory(status)) {
        for (const auto& entry : std::vector<fs::path>(fs::directory_iterator(path), {}))
            unshare(entry);
    } else if (fs::is_regular_file(status) && fs::hard_link_count(path) > 1 &&
               !isLiveEventFile(path, status)) {
        // Another rank's agent may be at the same file.
        const auto lock = openFile(path, O_RDONLY);
        ::flock(lock.get(), LOCK_EX);
        if (fs::hard_link_count(path) == 1)
            return;
        const TemporaryPath copy(path.parent_path());
        cloneFile(path, copy.path());
        fs::rename(copy.path(), path);
    }
}

} // namespace

bool changesFiles(const SystemCall& call)
{
    if (call.effect == Effect::Open)
        return (call.flags & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC)) != 0;
    return !call.path.empty() && call.effect != Effect::Look && call.effect != Effect::List &&
           call.effect != Effect::Run;
}

WriteGuard::WriteGuard(const ProcessSetup& setup)
    : m_readOnly(realPaths(setup.readOnly)),
      m_writable(realPaths(setup.writable)),
      m_linked(realPaths(setup.linked))
{
}

int WriteGuard::admit(const std::string& path, Change change) const
{
    // Here these would lead to the agent's own descriptors.
    if (path.empty() || isWithin(path, "/proc") || (isWithin(path, "/dev") && !isWithin(path, "/dev/shm")))
        return 0;
    std::error_code unreachable;
    const fs::path given = path.substr(0, path.find_last_not_of('/') + 1);
    const std::string real = change == Change::Content
                                 ? fs::weakly_canonical(given, unreachable)
                                 : fs::weakly_canonical(given.parent_path(), unreachable) / given.filename();
    if (isWithinAny(real, m_linked)) {
        if (change == Change::Name || (change == Change::Content && fs::is_regular_file(real, unreachable)))
            unshare(real);
        return 0;
    }
    const auto holdsIt = [&](const std::string& stored) { return isWithin(stored, real); };
    const bool stored = (isWithinAny(real, m_readOnly) && !isWithinAny(real, m_writable)) ||
                        (change == Change::Name && std::ranges::any_of(m_readOnly, holdsIt));
    return stored ? EROFS : 0;
}

int WriteGuard::admit(const SystemCall& call) const
{
    if (!changesFiles(call))
        return 0;
    try {
        switch (call.effect) {
        case Effect::Rename:
        case Effect::Link:
            // Under another name, a stored file would no longer be guarded.
            if (const int error = admit(call.path, Change::Name); error != 0)
                return call.effect == Effect::Link ? EXDEV : error;
            return admit(call.target, Change::Entry);
        case Effect::MakeFolder: {
            // Making a path's folders tries those that exist too.
            std::error_code unreachable;
            const int error = admit(call.path, Change::Entry);
            return error != 0 && fs::exists(call.path, unreachable) ? EEXIST : error;
        }
        case Effect::MakeEntry:
        case Effect::Remove:
            return admit(call.path, Change::Entry);
        default:
            return admit(call.path, Change::Content);
        }
    } catch (const std::exception&) {
        // There is no room for the copy.
        return ENOSPC;
    }
}

void WriteGuard::copyAllLinked() const
{
    std::ranges::for_each(m_linked, unshare);
}

} // namespace trainyard
