#include "workers/kfp/child_process.h"

#include <csignal>
#include <cstdlib>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace trainyard::kfp {

Ending runLogged(const Command& command, const std::function<void()>& onStop)
{
    // Linux's MAX_ARG_STRLEN.
    constexpr std::size_t kLongestArgument = std::size_t{128} * 1024;
    for (const auto& argument : command.arguments) {
        if (argument.size() >= kLongestArgument)
            throw badInput(phrase("An argument has %1 bytes, and Linux takes %2 at most. Pass large data as "
                                  "an artifact, not as a parameter or as metadata.",
                                  argument.size(), kLongestArgument - 1));
    }
    sigset_t awaited;
    sigset_t before;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigaddset(&awaited, SIGTERM);
    ::sigprocmask(SIG_BLOCK, &awaited, &before);

    const int child = startDetached(command, FileDescriptor(::fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3)));
    int status = 0;
    bool stopped = false;
    while (::waitpid(child, &status, WNOHANG) == 0) {
        if (::sigwaitinfo(&awaited, nullptr) == SIGTERM && !std::exchange(stopped, true) && onStop)
            onStop();
    }
    ::sigprocmask(SIG_SETMASK, &before, nullptr);
    if (stopped || WIFSIGNALED(status))
        return {.signal = stopped ? SIGTERM : WTERMSIG(status)};
    return {.code = WEXITSTATUS(status)};
}

void endLike(const Ending& ending)
{
    if (ending.signal != 0)
        std::raise(ending.signal);
    std::_Exit(ending.signal != 0 ? 128 + ending.signal : ending.code);
}

} // namespace trainyard::kfp
