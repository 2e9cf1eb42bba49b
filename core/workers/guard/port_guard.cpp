#include "workers/guard/port_guard.h"

#include "protocol/tcp_signature.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <set>
#include <string>

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

namespace trainyard {
namespace {

#ifdef __aarch64__
constexpr unsigned kArchitecture = AUDIT_ARCH_AARCH64;
#else
constexpr unsigned kArchitecture = AUDIT_ARCH_X86_64;
#endif

// Makes listen() and connect() wait for an answer on the descriptor that it returns, in this process and its
// descendants.
int interceptSocketCalls()
{
    constexpr unsigned kLoad = BPF_LD | BPF_W | BPF_ABS;
    constexpr unsigned kIfEqual = BPF_JMP | BPF_JEQ | BPF_K;
    auto instructions = std::to_array<sock_filter>({
        {kLoad, 0, 0, offsetof(seccomp_data, arch)},
        {kIfEqual, 0, 8, kArchitecture},
        {kLoad, 0, 0, offsetof(seccomp_data, nr)},
        {kIfEqual, 5, 0, SYS_listen},
        {kIfEqual, 4, 0, SYS_connect},
        // Multipath TCP cannot be signed. Go tries it first, and then takes plain TCP.
        {kIfEqual, 0, 4, SYS_socket},
        {kLoad, 0, 0, offsetof(seccomp_data, args) + 2 * sizeof(std::uint64_t)},
        {kIfEqual, 0, 2, IPPROTO_MPTCP},
        {BPF_RET, 0, 0, SECCOMP_RET_ERRNO | EPROTONOSUPPORT},
        {BPF_RET, 0, 0, SECCOMP_RET_USER_NOTIF},
        {BPF_RET, 0, 0, SECCOMP_RET_ALLOW},
    });
    sock_fprog program{instructions.size(), instructions.data()};
    const auto install = [&](unsigned long flags) {
        return static_cast<int>(::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                                          SECCOMP_FILTER_FLAG_NEW_LISTENER | flags, &program));
    };
    ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    // Since Linux 5.19, a signal need not interrupt a call that is being answered.
    constexpr unsigned long kWaitKillable = 1UL << 5U;
    const int listener = install(kWaitKillable);
    return listener >= 0 ? listener : install(0);
}

// A copy of a descriptor of that thread's; -1 on failure.
int descriptorOf(int thread, int descriptor)
{
    std::ifstream status("/proc/" + std::to_string(thread) + "/status");
    int process = thread;
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with("Tgid:"))
            process = std::stoi(line.substr(5));
    }
    const auto handle = static_cast<int>(::syscall(SYS_pidfd_open, process, 0));
    const auto copy = static_cast<int>(::syscall(SYS_pidfd_getfd, handle, descriptor, 0));
    const int cause = errno;
    ::close(handle);
    errno = cause;
    return copy;
}

int socketOption(int socket, int name)
{
    int value = 0;
    socklen_t length = sizeof value;
    ::getsockopt(socket, SOL_SOCKET, name, &value, &length);
    return value;
}

bool isTcp(int socket)
{
    const int family = socketOption(socket, SO_DOMAIN);
    return (family == AF_INET || family == AF_INET6) && socketOption(socket, SO_PROTOCOL) == IPPROTO_TCP;
}

// An IPv4 address fits in it, and has its family and port in the same places.
using Address = sockaddr_in6;

bool isOfThisMachine(Address address)
{
    address.sin6_port = 0;
    const int probe = ::socket(address.sin6_family, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    const bool bound = ::bind(probe, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0;
    ::close(probe);
    return bound;
}

class PortGuard {
public:
    PortGuard(std::string key, std::string port) : m_key(std::move(key)), m_servingPort(std::move(port)) {}

    // Sets errno if the kernel lacks what it takes.
    bool start()
    {
        const int probe = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
        const int copy = descriptorOf(::getpid(), probe);
        if (copy < 0 || (!m_key.empty() && !requireSignature(copy, AF_INET, m_key)))
            return false;
        ::close(copy);
        ::close(probe);
        m_listener = interceptSocketCalls();
        return m_listener >= 0;
    }

    int listener() const { return m_listener; }

    void answerCall()
    {
        seccomp_notif call{};
        if (::ioctl(m_listener, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0)
            return;
        seccomp_notif_resp answer{.id = call.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
        if (call.data.nr == SYS_connect) {
            admitOwnClient(call);
        } else if (!protect(call)) {
            std::perror("trainyard-guard: a port cannot be kept private, so it stays closed");
            answer = {.id = call.id, .error = -EACCES};
        }
        ::ioctl(m_listener, SECCOMP_IOCTL_NOTIF_SEND, &answer);
    }

private:
    static int socketOf(const seccomp_notif& call)
    {
        return descriptorOf(static_cast<int>(call.pid), static_cast<int>(call.data.args[0]));
    }

    bool protect(const seccomp_notif& call)
    {
        const int socket = socketOf(call);
        if (socket < 0)
            return false;
        Address address{};
        socklen_t length = sizeof address;
        bool done = true;
        if (isTcp(socket) && ::getsockname(socket, reinterpret_cast<sockaddr*>(&address), &length) == 0) {
            if (!m_key.empty()) {
                done = requireSignature(socket, address.sin6_family, m_key);
                m_signedPorts.insert(address.sin6_port);
            } else if (std::to_string(ntohs(address.sin6_port)) == m_servingPort) {
                ::setsockopt(socket, SOL_SOCKET, SO_BINDTODEVICE, "lo", 2);
            }
        }
        ::close(socket);
        return done;
    }

    // A server may have parts that talk to each other, such as a proxy and its workers.
    void admitOwnClient(const seccomp_notif& call) const
    {
        Address address{};
        const std::size_t length = std::min<std::size_t>(call.data.args[2], sizeof address);
        const iovec here{&address, length};
        // NOLINTNEXTLINE(performance-no-int-to-ptr): it is an address in the other process.
        const iovec there{reinterpret_cast<void*>(call.data.args[1]), length};
        if (::process_vm_readv(static_cast<int>(call.pid), &here, 1, &there, 1, 0) < 0 ||
            (address.sin6_family != AF_INET && address.sin6_family != AF_INET6) ||
            !m_signedPorts.contains(address.sin6_port) || !isOfThisMachine(address))
            return;
        const int socket = socketOf(call);
        if (isTcp(socket))
            requireSignature(socket, socketOption(socket, SO_DOMAIN), m_key);
        ::close(socket);
    }

    std::string m_key;
    std::string m_servingPort;
    std::set<in_port_t> m_signedPorts;
    int m_listener = -1;
};

std::string variableOrEmpty(const char* name)
{
    const char* value = std::getenv(name);
    return value ? value : "";
}

[[noreturn]] void become(char** command)
{
    ::execvp(command[0], command);
    std::perror(command[0]);
    std::_Exit(127);
}

int supervise(PortGuard& guard, char** command)
{
    sigset_t signals;
    sigset_t before;
    sigemptyset(&signals);
    for (const int signal : {SIGCHLD, SIGTERM, SIGINT})
        sigaddset(&signals, signal);
    ::sigprocmask(SIG_BLOCK, &signals, &before);
    // Only an ancestor may look at a process's sockets.
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
    const int server = ::fork();
    if (server < 0) {
        std::perror("trainyard-guard");
        return 1;
    }
    if (server == 0) {
        ::sigprocmask(SIG_SETMASK, &before, nullptr);
        become(command);
    }
    std::array<pollfd, 2> watched{{{guard.listener(), POLLIN}, {::signalfd(-1, &signals, 0), POLLIN}}};
    while (true) {
        if (::poll(watched.data(), watched.size(), -1) <= 0)
            continue;
        if (watched[0].revents != 0)
            guard.answerCall();
        signalfd_siginfo signal{};
        if (watched[1].revents == 0 || ::read(watched[1].fd, &signal, sizeof signal) <= 0)
            continue;
        // A container's runtime signals its first process alone. Elsewhere the whole group gets the signal.
        if (signal.ssi_signo != SIGCHLD && ::getpid() == 1)
            ::kill(server, static_cast<int>(signal.ssi_signo));
        for (int status = 0, ended = 0; (ended = ::waitpid(-1, &status, WNOHANG)) > 0;) {
            if (ended == server)
                return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
        }
    }
}

} // namespace

int runGuarded(char** command)
{
    if (!command[0]) {
        std::fputs("trainyard-guard is started by an endpoint, with its server's command.\n", stderr);
        return 2;
    }
    const std::string key = variableOrEmpty(kGuardKeyVariable);
    ::unsetenv(kGuardKeyVariable);
    PortGuard guard(key, variableOrEmpty("AIP_HTTP_PORT"));
    if (guard.start())
        return supervise(guard, command);
    if (key.empty())
        become(command);
    std::fprintf(stderr,
                 "The server's port cannot be kept behind the token here (%s). That takes Linux 5.6 with "
                 "seccomp and TCP signatures. With --open true, the endpoint runs without a token.\n",
                 std::strerror(errno));
    return 1;
}

} // namespace trainyard
