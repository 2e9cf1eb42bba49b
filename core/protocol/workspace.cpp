#include "protocol/workspace.h"

#include "base/json.h"
#include "base/process.h"
#include "protocol/network_folders.h"
#include "protocol/private_folder.h"

#include <array>
#include <fstream>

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

// Padded, so that an engine writes over the last one's address and needs no room on a full disk.
void writeAddress(const FileDescriptor& lock, std::string text, const fs::path& path)
{
    constexpr std::size_t kBytes = 512;
    text.resize(kBytes - 1, ' ');
    ::lseek(lock.get(), 0, SEEK_SET);
    writeAll(lock, text + "\n", path);
}

std::string ownHostName()
{
    std::array<char, 65> name{};
    ::gethostname(name.data(), name.size() - 1);
    return name.data();
}

// Processes with the same one reach the same ports at 127.0.0.1. Host names may repeat or change.
std::string loopbackId()
{
    std::string boot;
    std::ifstream("/proc/sys/kernel/random/boot_id") >> boot;
    std::error_code unknown;
    return phrase("%1 %2", boot, fs::read_symlink("/proc/self/ns/net", unknown));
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
    fs::create_directories(m_root, error);
    if (error)
        throw badInput(phrase("Cannot use %1 as a workspace: %2.", m_root, error.message()));
    makePrivate(m_root);
}

void Workspace::requireLocalDisk() const
{
    if (const std::string system = networkFileSystemOf(m_root); !system.empty())
        throw badInput(phrase("%1 is on %2, where the database would not be safe. Keep the workspace on a "
                              "local disk: move this folder there, and name it in TRAINYARD_WORKSPACE. "
                              "Backups may go to %2.",
                              m_root, system));
}

FileDescriptor Workspace::tryLock() const
{
    auto file = openFile(lockFile(), O_RDWR | O_CREAT, 0600);
    auto lock = wholeFileLock();
    // A process-owned lock: a child that is between fork and exec must not keep it alive.
    if (::fcntl(file.get(), F_SETLK, &lock) != 0)
        return {};
    writeAddress(file, {}, lockFile());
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
    writeAddress(lock,
                 jsonText({{"version", 1},
                           {"pid", address.pid},
                           {"port", address.port},
                           {"host", ownHostName()},
                           {"loopback", loopbackId()}}),
                 lockFile());
}

std::optional<EngineAddress> Workspace::engineAddress() const
{
    if (!isLocked())
        return std::nullopt;
    const Json address = Json::parse(readRange(lockFile(), 0, 4096), nullptr, false);
    if (!address.contains("port"))
        return std::nullopt;
    // The first release named no host.
    const bool here = address.contains("loopback")
                          ? address.at("loopback") == loopbackId()
                          : fs::exists(phrase("/proc/%1", plainText(address.at("pid"))));
    return EngineAddress{address.at("pid"), address.at("port"),
                         here ? "" : address.value("host", "another host")};
}

void Workspace::requireNoEngineElsewhere() const
{
    if (engineAddress().value_or(EngineAddress()).elsewhere.empty())
        return;
    // An engine that has just taken the lock has yet to wipe the last one's address.
    ::usleep(300'000);
    if (const auto address = engineAddress(); address && !address->elsewhere.empty())
        throw Error(
            ErrorCode::Unreachable,
            phrase("The engine of %1 runs on another machine or in another container: %2, process %3. "
                   "Work there, or reach it from another workspace with `trainyard connect`.",
                   m_root, address->elsewhere, address->pid));
}

} // namespace trainyard
