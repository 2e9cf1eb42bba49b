#include "protocol/mounts.h"

#include "base/process.h"

#include <sched.h>
#include <sys/mount.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace trainyard {
namespace {

bool bindFolder(const fs::path& from, const fs::path& to)
{
    return ::mount(from.c_str(), to.c_str(), nullptr, MS_BIND | MS_REC, nullptr) == 0;
}

// Nothing can be mounted without a folder to mount on, so the root is replaced by a copy that has one.
bool enterRootWithBuckets(const fs::path& folder)
{
    const fs::path working = fs::current_path();
    const fs::path root = folder / ".root";
    fs::create_directory(root);
    if (::mount("trainyard", root.c_str(), "tmpfs", 0, "mode=755") != 0 ||
        ::mount(nullptr, root.c_str(), nullptr, MS_UNBINDABLE, nullptr) != 0)
        return false;
    for (const auto& entry : fs::directory_iterator("/")) {
        const fs::path copy = root / entry.path().filename();
        if (entry.is_symlink())
            fs::copy_symlink(entry, copy);
        else if (entry.is_directory())
            fs::create_directory(copy);
        else
            writeFile(copy, {});
        if (!entry.is_symlink() && !bindFolder(entry, copy))
            return false;
    }
    const fs::path buckets = root / fs::path(kBucketsMount).filename();
    fs::create_directory(buckets);
    // What was written into the copy itself would be lost.
    if (!bindFolder(folder, buckets) ||
        ::mount(nullptr, root.c_str(), nullptr, MS_REMOUNT | MS_RDONLY, nullptr) != 0)
        return false;
    const bool entered = ::chdir(root.c_str()) == 0 && ::syscall(SYS_pivot_root, ".", ".") == 0 &&
                         ::umount2(".", MNT_DETACH) == 0;
    return ::chdir(working.c_str()) == 0 && entered;
}

} // namespace

bool enterOwnUserNamespace()
{
    const std::string user = phrase("%1 %1 1", ::geteuid());
    const std::string group = phrase("%1 %1 1", ::getegid());
    if (::unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0)
        return false;
    writeFile("/proc/self/setgroups", "deny");
    writeFile("/proc/self/uid_map", user);
    writeFile("/proc/self/gid_map", group);
    return true;
}

bool mountBuckets(const fs::path& folder) noexcept
{
    try {
        // Ubuntu lets a process into a user namespace, and then refuses it all rights there. Only a child can
        // find that out without harm.
        const auto enter = [&] {
            return (::unshare(CLONE_NEWNS) == 0 || enterOwnUserNamespace()) &&
                   ::mount(nullptr, "/", nullptr, MS_REC | MS_SLAVE, nullptr) == 0 &&
                   (fs::is_directory(kBucketsMount) ? bindFolder(folder, kBucketsMount)
                                                    : enterRootWithBuckets(folder));
        };
        if (environmentValue("TRAINYARD_GCS_MOUNT") == "0")
            return false;
        const pid_t trial = ::fork();
        if (trial == 0) {
            try {
                ::_exit(enter() ? 0 : 1);
            } catch (const std::exception&) {
                ::_exit(1);
            }
        }
        int status = 1;
        return trial > 0 && ::waitpid(trial, &status, 0) == trial && status == 0 && enter();
    } catch (const std::exception&) {
        return false;
    }
}

} // namespace trainyard
