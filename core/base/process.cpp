#include "base/process.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

namespace trainyard {
namespace {

std::vector<char*> pointersTo(Strings& texts)
{
    std::vector<char*> pointers;
    pointers.reserve(texts.size() + 1);
    for (auto& text : texts)
        pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

// In the child. Returns the error if the program cannot be started.
int becomeProgram(char* const* arguments, char* const* variables, const char* folder, int output)
{
    for (int signal = 1; signal < NSIG; ++signal)
        std::signal(signal, SIG_DFL);
    if (::setsid() < 0 || ::chdir(folder) != 0 || ::dup2(output, STDOUT_FILENO) < 0 ||
        ::dup2(output, STDERR_FILENO) < 0 || ::dup2(::open("/dev/null", O_RDONLY), STDIN_FILENO) < 0)
        return errno;
    // dup2() leaves a descriptor as it is that has the number already.
    for (const int standard : {STDOUT_FILENO, STDERR_FILENO})
        ::fcntl(standard, F_SETFD, 0);
    // Kernels before 5.9 lack that call.
    constexpr long kCloseRange = 436;
    if (::syscall(kCloseRange, STDERR_FILENO + 1, ~0U, 0) != 0) {
        for (int descriptor = STDERR_FILENO + 1; descriptor < 4096; ++descriptor)
            ::close(descriptor);
    }
    sigset_t none;
    sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    ::execve(arguments[0], arguments, variables);
    return errno;
}

} // namespace

Environment currentEnvironment()
{
    Environment variables;
    for (char** entry = environ; *entry; ++entry) {
        const std::string_view text = *entry;
        if (const auto equals = text.find('='); equals != std::string_view::npos)
            variables.emplace(text.substr(0, equals), text.substr(equals + 1));
    }
    return variables;
}

std::string environmentValue(const char* name)
{
    const char* value = std::getenv(name);
    return value ? value : "";
}

fs::path siblingProgram(std::string_view name)
{
    static const fs::path folder = fs::read_symlink("/proc/self/exe").parent_path();
    return folder / name;
}

std::optional<fs::path> findProgram(const std::string& name, const std::string& searchPath)
{
    const auto runnable = [](const fs::path& path) {
        std::error_code error;
        return path.is_absolute() && ::access(path.c_str(), X_OK) == 0 && fs::is_regular_file(path, error);
    };
    if (name.find('/') != std::string::npos)
        return runnable(name) ? std::optional<fs::path>(name) : std::nullopt;
    for (const auto& folder : split(searchPath, ':')) {
        if (auto candidate = fs::path(folder) / name; runnable(candidate))
            return candidate;
    }
    return std::nullopt;
}

Pipe::Pipe()
{
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0)
        throw systemError("create", "a pipe");
    readEnd = FileDescriptor(ends[0]);
    writeEnd = FileDescriptor(ends[1]);
}

int startDetached(const Command& command, const FileDescriptor& output)
{
    Strings arguments = command.arguments;
    Strings variables;
    for (const auto& [name, value] : command.environment)
        variables.push_back(std::string(name).append("=").append(value));

    const auto words = pointersTo(arguments);
    const auto environment = pointersTo(variables);
    const fs::path program = arguments.at(0);

    // posix_spawn() can close the other descriptors only from glibc 2.34 on, and the agent runs on 2.28.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    ::pthread_sigmask(SIG_SETMASK, &all, &before);
    volatile int failure = 0;
    // NOLINTBEGIN(*-vfork, *.Vfork, bugprone-unsafe-functions): the child makes only system calls.
    const pid_t pid = ::vfork();
    if (pid == 0) {
        failure = becomeProgram(words.data(), environment.data(), command.folder.c_str(), output.get());
        ::_exit(127);
    }
    // NOLINTEND(*-vfork, *.Vfork, bugprone-unsafe-functions)
    const int cause = pid < 0 ? errno : failure;
    ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
    if (cause == 0)
        return pid;
    if (pid > 0)
        ::waitpid(pid, nullptr, 0);
    errno = cause;
    throw Error(ErrorCode::Internal, systemError("start", program).what());
}

CommandOutcome runToEnd(const Command& command, std::chrono::seconds limit)
{
    using namespace std::chrono;
    Pipe pipe;
    const int pid = startDetached(command, pipe.writeEnd);
    pipe.writeEnd = {};

    CommandOutcome outcome;
    const auto deadline = steady_clock::now() + limit;
    for (std::array<char, 4096> buffer{};;) {
        const auto left = duration_cast<milliseconds>(deadline - steady_clock::now()).count();
        pollfd watched{pipe.readEnd.get(), POLLIN, 0};
        const int ready = left > 0 ? ::poll(&watched, 1, static_cast<int>(left)) : 0;
        if (ready == 0) {
            ::kill(-pid, SIGKILL);
            break;
        }
        if (ready < 0)
            continue;
        const auto count = ::read(watched.fd, buffer.data(), buffer.size());
        if (count <= 0)
            break;
        outcome.output.append(buffer.data(), static_cast<std::size_t>(count));
    }
    int status = 0;
    while (::waitpid(pid, &status, 0) < 0 && errno == EINTR) {
    }
    outcome.exitCode = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    return outcome;
}

} // namespace trainyard
