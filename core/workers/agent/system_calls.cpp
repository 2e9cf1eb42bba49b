#include "workers/agent/system_calls.h"

#include <algorithm>
#include <climits>
#include <cstddef>
#include <cstring>

#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/utsname.h>
#include <unistd.h>

namespace trainyard {
namespace {

#ifdef __x86_64__
constexpr std::uint32_t kArchitecture = AUDIT_ARCH_X86_64;
#else
constexpr std::uint32_t kArchitecture = AUDIT_ARCH_AARCH64;
#endif

// Newer than the headers of some systems that we build on.
constexpr long kOpenat2 = 437;
constexpr long kFaccessat2 = 439;
constexpr long kFchmodat2 = 452;
constexpr unsigned kWaitKillable = 1U << 5U;
constexpr unsigned long kSetListenerFlags = _IOW(SECCOMP_IOC_MAGIC, 4, std::uint64_t);
constexpr unsigned long kWakeOnSameCpu = 1;

constexpr int kNoArgument = -1;

// Which arguments hold a folder's descriptor, and a path from there.
struct PathArguments {
    int folder = kNoArgument;
    int path = kNoArgument;
};

struct CallShape {
    long number;
    Watch from;
    Effect effect;
    PathArguments path;
    PathArguments target;
    int flags = kNoArgument;
};

constexpr PathArguments kPlain{kNoArgument, 0};
constexpr PathArguments kAt{0, 1};
constexpr PathArguments kDescriptor{0, kNoArgument};

const std::vector<CallShape>& callShapes()
{
    static const std::vector<CallShape> shapes = {
        {SYS_openat, Watch::Writes, Effect::Open, kAt, {}, 2},
        {kOpenat2, Watch::Writes, Effect::Open, kAt},
        {SYS_execve, Watch::Writes, Effect::Run, kPlain},
        {SYS_execveat, Watch::Writes, Effect::Run, kAt},
        {SYS_truncate, Watch::Writes, Effect::Truncate, kPlain},
        {SYS_fchmodat, Watch::Writes, Effect::SetAttributes, kAt},
        {kFchmodat2, Watch::Writes, Effect::SetAttributes, kAt},
        {SYS_fchownat, Watch::Writes, Effect::SetAttributes, kAt},
        {SYS_utimensat, Watch::Writes, Effect::SetAttributes, kAt},
        {SYS_mkdirat, Watch::Writes, Effect::MakeFolder, kAt},
        {SYS_mknodat, Watch::Writes, Effect::MakeEntry, kAt},
        {SYS_symlinkat, Watch::Writes, Effect::MakeEntry, {1, 2}},
        {SYS_unlinkat, Watch::Writes, Effect::Remove, kAt},
        {SYS_renameat, Watch::Writes, Effect::Rename, kAt, {2, 3}},
        {SYS_renameat2, Watch::Writes, Effect::Rename, kAt, {2, 3}},
        {SYS_linkat, Watch::Writes, Effect::Link, kAt, {2, 3}},
        {SYS_getdents64, Watch::Packages, Effect::List, kDescriptor},
        {SYS_newfstatat, Watch::Reads, Effect::Look, kAt, {}, 3},
        {SYS_statx, Watch::Reads, Effect::Look, kAt, {}, 2},
        {SYS_faccessat, Watch::Reads, Effect::Look, kAt},
        {kFaccessat2, Watch::Reads, Effect::Look, kAt},
        {SYS_readlinkat, Watch::Reads, Effect::Look, kAt},
        {SYS_chdir, Watch::Reads, Effect::Look, kPlain},
        {SYS_connect, Watch::Reads, Effect::Connect},
        {SYS_listen, Watch::Reads, Effect::Listen},
        {SYS_io_uring_setup, Watch::Reads, Effect::Unseen},
        {SYS_open_by_handle_at, Watch::Reads, Effect::Unseen},
        {SYS_chroot, Watch::Reads, Effect::Unseen},
        {SYS_pivot_root, Watch::Reads, Effect::Unseen},
        {SYS_mount, Watch::Reads, Effect::Unseen},
        {SYS_setns, Watch::Reads, Effect::Unseen},
#ifdef __x86_64__
        {SYS_open, Watch::Writes, Effect::Open, kPlain, {}, 1},
        {SYS_creat, Watch::Writes, Effect::Open, kPlain},
        {SYS_chmod, Watch::Writes, Effect::SetAttributes, kPlain},
        {SYS_chown, Watch::Writes, Effect::SetAttributes, kPlain},
        {SYS_mkdir, Watch::Writes, Effect::MakeFolder, kPlain},
        {SYS_symlink, Watch::Writes, Effect::MakeEntry, {kNoArgument, 1}},
        {SYS_unlink, Watch::Writes, Effect::Remove, kPlain},
        {SYS_rmdir, Watch::Writes, Effect::Remove, kPlain},
        {SYS_rename, Watch::Writes, Effect::Rename, kPlain, {kNoArgument, 1}},
        {SYS_link, Watch::Writes, Effect::Link, kPlain, {kNoArgument, 1}},
        {SYS_getdents, Watch::Packages, Effect::List, kDescriptor},
        {SYS_stat, Watch::Reads, Effect::Look, kPlain},
        {SYS_lstat, Watch::Reads, Effect::Look, kPlain},
        {SYS_access, Watch::Reads, Effect::Look, kPlain},
        {SYS_readlink, Watch::Reads, Effect::Look, kPlain},
#endif
    };
    return shapes;
}

std::vector<sock_filter> filterFor(Watch watch)
{
    constexpr sock_filter kNotify = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF);
    constexpr sock_filter kAllow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
    const auto load = [](std::size_t offset) {
        return sock_filter BPF_STMT(BPF_LD | BPF_W | BPF_ABS, static_cast<std::uint32_t>(offset));
    };
    std::vector<sock_filter> filter = {
        load(offsetof(seccomp_data, arch)), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, kArchitecture, 1, 0),
        watch == Watch::Reads ? kNotify : kAllow, load(offsetof(seccomp_data, nr))};
    for (const auto& shape : callShapes()) {
        if (shape.from > watch)
            continue;
        std::vector<sock_filter> answer{kNotify};
        if (shape.flags != kNoArgument && (shape.effect == Effect::Look || watch != Watch::Reads)) {
            // fstat() names no new path, and to open for reading changes nothing.
            const bool looks = shape.effect == Effect::Look;
            const std::uint32_t bits = looks ? AT_EMPTY_PATH : O_WRONLY | O_RDWR | O_CREAT | O_TRUNC;
            answer = {load(offsetof(seccomp_data, args) + sizeof(std::uint64_t) * shape.flags),
                      BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, bits, 0, 1), looks ? kAllow : kNotify,
                      looks ? kNotify : kAllow};
        }
        filter.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, static_cast<std::uint32_t>(shape.number), 0,
                                  static_cast<std::uint8_t>(answer.size())));
        filter.insert(filter.end(), answer.begin(), answer.end());
    }
    filter.push_back(kAllow);
    return filter;
}

// Before Linux 5.5 an intercepted call could not be let go on.
bool canContinueCalls()
{
    utsname system{};
    ::uname(&system);
    return ::strverscmp(system.release, "5.5") >= 0;
}

std::string textAt(const SystemCall& call, std::uint64_t address)
{
    // It divides a page, and holds most paths.
    constexpr std::uint64_t kPiece = 512;
    std::string text;
    while (text.size() < PATH_MAX) {
        // The next page may not be mapped.
        const std::string piece =
            call.bytesAt(address + text.size(), kPiece - (address + text.size()) % kPiece);
        const auto end = piece.find('\0');
        text.append(piece, 0, end);
        if (piece.empty() || end != std::string::npos)
            break;
    }
    return text;
}

std::string pathIn(SystemCall& call, PathArguments where)
{
    if (where.folder == kNoArgument && where.path == kNoArgument)
        return {};
    const std::uint64_t address = where.path == kNoArgument ? 0 : call.arguments.at(where.path);
    errno = 0;
    std::string path = address == 0 ? "" : textAt(call, address);
    call.unreadable = call.unreadable || errno == EPERM || errno == ENOSYS;
    const int folder =
        where.folder == kNoArgument ? AT_FDCWD : static_cast<int>(call.arguments.at(where.folder));
    if (path.starts_with('/') || (path.empty() && folder == AT_FDCWD))
        return path;
    std::error_code closed;
    const std::string base = fs::read_symlink(folder == AT_FDCWD ? phrase("/proc/%1/cwd", call.pid)
                                                                 : phrase("/proc/%1/fd/%2", call.pid, folder),
                                              closed);
    call.unreadable = call.unreadable || closed == std::errc::permission_denied;
    if (!base.starts_with('/'))
        return {};
    return path.empty() ? base : base + "/" + path;
}

int openFlags(const SystemCall& call, const CallShape& shape)
{
    if (shape.flags != kNoArgument)
        return static_cast<int>(call.arguments.at(shape.flags));
    if (shape.number != kOpenat2)
        return O_WRONLY | O_CREAT | O_TRUNC;
    int flags = 0;
    call.bytesAt(call.arguments[2], sizeof flags).copy(reinterpret_cast<char*>(&flags), sizeof flags);
    return flags;
}

} // namespace

std::string SystemCall::bytesAt(std::uint64_t address, std::size_t count) const
{
    std::string bytes(count, '\0');
    const iovec here{bytes.data(), count};
    const iovec there{reinterpret_cast<void*>(address), count}; // NOLINT(performance-no-int-to-ptr)
    bytes.resize(
        static_cast<std::size_t>(std::max<ssize_t>(0, ::process_vm_readv(pid, &here, 1, &there, 1, 0))));
    return bytes;
}

Strings SystemCall::commandLine() const
{
    constexpr std::size_t kEnoughWords = 16;
    Strings words;
    while (words.size() < kEnoughWords) {
        std::uint64_t word = 0;
        bytesAt(commandLineAddress + words.size() * sizeof word, sizeof word)
            .copy(reinterpret_cast<char*>(&word), sizeof word);
        if (word == 0)
            break;
        words.push_back(textAt(*this, word));
    }
    return words;
}

FileDescriptor interceptSystemCalls(Watch watch)
{
    if (!canContinueCalls())
        return {};
    auto filter = filterFor(watch);
    const sock_fprog program{static_cast<unsigned short>(filter.size()), filter.data()};
    const auto install = [&](unsigned flags) {
        // Some kernels would also turn speculation off, which slows computing.
        return static_cast<int>(
            ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                      SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW | flags, &program));
    };
    // With this flag, of Linux 5.19, a signal does not interrupt a call that is being answered.
    unsigned flags = kWaitKillable;
    int listener = install(flags);
    if (listener < 0 && errno == EINVAL)
        listener = install(flags = 0);
    // Only an administrator may keep the right to gain privileges.
    if (listener < 0 && errno == EACCES && ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0)
        listener = install(flags);
    if (listener >= 0)
        ::ioctl(listener, kSetListenerFlags, kWakeOnSameCpu);
    return FileDescriptor(listener);
}

std::optional<SystemCall> receiveSystemCall(const FileDescriptor& listener)
{
    seccomp_notif notice{};
    if (::ioctl(listener.get(), SECCOMP_IOCTL_NOTIF_RECV, &notice) != 0)
        return std::nullopt;
    SystemCall call{notice.id, static_cast<int>(notice.pid)};
    std::ranges::copy(notice.data.args, call.arguments.begin());
    const auto shape = std::ranges::find(callShapes(), notice.data.nr, &CallShape::number);
    if (notice.data.arch != kArchitecture || shape == callShapes().end())
        return call;
    call.effect = shape->effect;
    call.path = pathIn(call, shape->path);
    call.target = pathIn(call, shape->target);
    if (call.effect == Effect::Open)
        call.flags = openFlags(call, *shape);
    if (call.effect == Effect::Run)
        call.commandLineAddress = call.arguments.at(shape->path.path + 1);
    return call;
}

void answerSystemCall(const FileDescriptor& listener, const SystemCall& call, int error)
{
    seccomp_notif_resp answer{call.id, 0, -error,
                              error == 0 ? static_cast<std::uint32_t>(SECCOMP_USER_NOTIF_FLAG_CONTINUE) : 0};
    ::ioctl(listener.get(), SECCOMP_IOCTL_NOTIF_SEND, &answer);
}

} // namespace trainyard
