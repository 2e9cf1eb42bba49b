#include "protocol/workspace.h"

#include "base/json.h"
#include "base/process.h"

#include <fcntl.h>
#include <unistd.h>

namespace trainyard {
namespace {

struct flock wholeFileLock()
{
    struct flock lock{};
    lock.l_type = F_WRLCK;
    lock.l_whence = SEEK_SET;
    return lock;
}

} // namespace

fs::path userDataFolder()
{
    if (const fs::path data = environmentValue("XDG_DATA_HOME"); data.is_absolute())
        return data / "trainyard";
    const fs::path home = environmentValue("HOME");
    if (home.empty())
        throw badInput("HOME is not set. Name a workspace with --workspace or TRAINYARD_WORKSPACE.");
    return home / ".local/share/trainyard";
}

Workspace Workspace::locate(const std::string& chosen)
{
    fs::path root = chosen.empty() ? environmentValue("TRAINYARD_WORKSPACE") : chosen;
    if (root.empty())
        root = userDataFolder() / "workspace";
    root = fs::weakly_canonical(fs::absolute(root));
    return Workspace(root.has_filename() ? root : root.parent_path());
}

fs::path Workspace::attempt(const std::string& run, const std::string& step, int number) const
{
    // Brackets in a path would mislead every program that expands wildcards.
    return runs() / run / phrase("%1.%2", replaced(replaced(step, "[", "@"), "]", ""), number);
}

void Workspace::create() const
{
    std::error_code error;
    if (fs::create_directories(m_root, error))
        fs::permissions(m_root, fs::perms::owner_all, error);
    if (error)
        throw badInput(phrase("Cannot use %1 as a workspace: %2.", m_root, error.message()));
}

FileDescriptor Workspace::tryLock() const
{
    auto file = openFile(lockFile(), O_RDWR | O_CREAT, 0600);
    auto lock = wholeFileLock();
    // A process-owned lock: a child that is between fork and exec must not keep it alive.
    if (::fcntl(file.get(), F_SETLK, &lock) != 0)
        return {};
    if (::ftruncate(file.get(), 0) != 0)
        throw systemError("write", lockFile());
    return file;
}

bool Workspace::isLocked() const
{
    const FileDescriptor file(::open(lockFile().c_str(), O_RDONLY | O_CLOEXEC));
    auto lock = wholeFileLock();
    return file && ::fcntl(file.get(), F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

void Workspace::publish(const FileDescriptor& lock, const EngineAddress& address) const
{
    writeAll(lock, jsonText({{"version", 1}, {"pid", address.pid}, {"port", address.port}}) + "\n",
             lockFile());
}

std::optional<EngineAddress> Workspace::engineAddress() const
{
    if (!isLocked())
        return std::nullopt;
    const Json address = Json::parse(readRange(lockFile(), 0, 4096), nullptr, false);
    if (!address.contains("port"))
        return std::nullopt;
    return EngineAddress{address.at("pid"), address.at("port")};
}

} // namespace trainyard
