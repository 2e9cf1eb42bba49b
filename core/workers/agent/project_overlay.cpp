#include "workers/agent/project_overlay.h"

#include "base/paths.h"
#include "base/process.h"
#include "base/process_table.h"
#include "protocol/mounts.h"

#include <csignal>
#include <set>

#include <fcntl.h>
#include <mntent.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace trainyard {
namespace {

// An overlay shows one file system only, so these are mounted on it again. Parents come first.
std::set<std::string> directFolders(const ProcessSetup& setup)
{
    std::set<std::string> folders;
    for (const auto& folder : setup.direct)
        folders.insert(fs::weakly_canonical(folder));
    const std::unique_ptr<FILE, int (*)(FILE*)> table(::setmntent("/proc/self/mounts", "r"), ::endmntent);
    while (const mntent* mount = table ? ::getmntent(table.get()) : nullptr)
        folders.insert(mount->mnt_dir);
    std::erase_if(folders, [&](const std::string& folder) {
        std::error_code absent;
        return folder == setup.project || !isWithin(folder, setup.project) || !fs::exists(folder, absent);
    });
    return folders;
}

// In a user namespace, nothing can be written below a folder of another owner or group.
bool ownsFolders(const fs::path& project)
{
    const auto isOwn = [](const fs::path& folder) {
        struct stat status{};
        return ::stat(folder.c_str(), &status) == 0 && status.st_uid == ::geteuid() &&
               status.st_gid == ::getegid();
    };
    return isOwn(project) &&
           std::all_of(fs::directory_iterator(project), {}, [&](const fs::directory_entry& entry) {
               return entry.is_symlink() || !entry.is_directory() || isOwn(entry);
           });
}

std::string descriptorPath(const FileDescriptor& file)
{
    return phrase("/proc/self/fd/%1", file.get());
}

bool mountOverlay(const ProcessSetup& setup, const fs::path& workingFolder)
{
    const bool privileged = ::unshare(CLONE_NEWNS) == 0;
    if ((!privileged && !(ownsFolders(setup.project) && enterOwnUserNamespace())) ||
        ::mount(nullptr, "/", nullptr, MS_REC | MS_SLAVE, nullptr) != 0)
        return false;
    std::vector<std::pair<std::string, FileDescriptor>> direct;
    for (const auto& folder : directFolders(setup))
        direct.emplace_back(folder, openFile(folder, O_PATH));
    const fs::path work = fs::path(setup.overlayFolder) / "work";
    fs::create_directories(work);
    // By descriptor, so that no comma or colon in a path needs escaping.
    const auto lower = openFile(setup.project, O_PATH);
    const auto upper = openFile(workingFolder, O_PATH);
    const auto spare = openFile(work, O_PATH);
    const std::string options =
        phrase("lowerdir=%1,upperdir=%2,workdir=%3,index=off,metacopy=off,%4", descriptorPath(lower),
               descriptorPath(upper), descriptorPath(spare), privileged ? "redirect_dir=on" : "userxattr");
    return ::mount("trainyard", setup.project.c_str(), "overlay", 0, options.c_str()) == 0 &&
           std::ranges::all_of(direct, [](const auto& folder) {
               return ::mount(descriptorPath(folder.second).c_str(), folder.first.c_str(), nullptr,
                              MS_BIND | MS_REC, nullptr) == 0;
           });
}

// A process that holds the new namespace until it is killed, or 0.
pid_t startHolder(const ProcessSetup& setup, const fs::path& workingFolder)
{
    Pipe ready;
    const pid_t holder = ::fork();
    if (holder == 0) {
        try {
            if (mountOverlay(setup, workingFolder) && ::write(ready.writeEnd.get(), "!", 1) == 1)
                ::sleep(60);
        } catch (const std::exception&) {
            ::_exit(1);
        }
        ::_exit(1);
    }
    ready.writeEnd = {};
    if (char sign = 0; holder > 0 && ::read(ready.readEnd.get(), &sign, 1) == 1)
        return holder;
    if (holder > 0)
        ::waitpid(holder, nullptr, 0);
    return 0;
}

} // namespace

std::optional<ProjectOverlay> ProjectOverlay::open(const ProcessSetup& setup, const fs::path& workingFolder)
{
    // Two overlays on one working folder would not see each other's files. So each agent lists itself here,
    // with its descriptors.
    const fs::path list = fs::path(setup.overlayFolder) / "members";
    fs::create_directories(setup.overlayFolder);
    const auto members = openFile(list, O_WRONLY | O_CREAT | O_APPEND);
    ::flock(members.get(), LOCK_EX);

    ProjectOverlay overlay;
    const auto adopt = [&](const std::string& pid, const Strings& names) {
        const auto take = [&](std::size_t index) {
            return FileDescriptor(
                ::open(phrase("/proc/%1/%2", pid, names.at(index)).c_str(), O_RDONLY | O_CLOEXEC));
        };
        overlay.m_users = take(0);
        overlay.m_mounts = take(1);
        overlay.m_root = take(2);
        return overlay.m_users && overlay.m_mounts && overlay.m_root;
    };
    bool found = std::ranges::any_of(split(readFile(list), '\n'), [&](const std::string& line) {
        const Strings words = split(line, '\t');
        return words.size() == 5 && processIdentity(std::stoi(words[0])) == words[1] &&
               adopt(words[0], {words.begin() + 2, words.end()});
    });
    if (const pid_t holder = found ? 0 : startHolder(setup, workingFolder); holder > 0) {
        found = adopt(toText(holder), {"ns/user", "ns/mnt", "root"});
        ::kill(holder, SIGKILL);
        ::waitpid(holder, nullptr, 0);
    }
    if (!found)
        return std::nullopt;
    writeAll(members,
             phrase("%1\t%2\tfd/%3\tfd/%4\tfd/%5\n", ::getpid(), processIdentity(::getpid()),
                    overlay.m_users.get(), overlay.m_mounts.get(), overlay.m_root.get()),
             list);
    return overlay;
}

bool ProjectOverlay::enter() const
{
    // It fails harmlessly where that is the process's user namespace already.
    ::setns(m_users.get(), CLONE_NEWUSER);
    // Entering a mount namespace would leave a chroot.
    return ::setns(m_mounts.get(), CLONE_NEWNS) == 0 && ::fchdir(m_root.get()) == 0 && ::chroot(".") == 0;
}

} // namespace trainyard
