#include "base/process.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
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

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output.get(), STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    pid_t pid = 0;
    const int failure = posix_spawn(&pid, arguments.at(0).c_str(), &actions, &attributes,
                                    pointersTo(arguments).data(), pointersTo(variables).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) {
        errno = failure;
        throw Error(ErrorCode::Internal, systemError("start", arguments[0]).what());
    }
    return pid;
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
