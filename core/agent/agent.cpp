#include "agent/agent.h"

#include "base/clock.h"
#include "base/process_table.h"
#include "base/text.h"
#include "protocol/agent_record.h"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace trainyard {
namespace {

using Clock = std::chrono::steady_clock;

Clock::time_point after(double seconds)
{
    return Clock::now() + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

[[noreturn]] void becomeProgram(char** arguments, const FileDescriptor& log, pid_t agent)
{
    ::setpgid(0, 0);
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (::getppid() != agent)
        ::_exit(1);
    sigset_t none;
    sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    ::dup2(log.get(), STDOUT_FILENO);
    ::dup2(log.get(), STDERR_FILENO);
    ::execvp(arguments[0], arguments);
    const int cause = errno;
    std::fprintf(stderr, "%s '%s': %s.\n", kCannotStartPrefix, arguments[0], std::strerror(cause));
    ::_exit(cause == ENOENT ? 127 : 126);
}

class Supervisor {
public:
    Supervisor()
    {
        sigemptyset(&m_signals);
        for (const int signal : {SIGCHLD, SIGTERM, SIGINT, SIGHUP, SIGPIPE})
            sigaddset(&m_signals, signal);
        ::sigprocmask(SIG_BLOCK, &m_signals, nullptr);
        // Descendants that detach themselves are re-parented to the agent, so none can be missed.
        ::prctl(PR_SET_CHILD_SUBREAPER, 1);
    }

    ProcessExit run(char** arguments, const FileDescriptor& log, double timeout, double grace)
    {
        const pid_t self = ::getpid();
        m_program = ::fork();
        if (m_program < 0)
            throw systemError("start", arguments[0]);
        if (m_program == 0)
            becomeProgram(arguments, log, self);

        const auto deadline = timeout > 0 ? after(timeout) : Clock::time_point::max();
        while (reap() && m_program != 0 && m_exit.stopped == StopCause::None) {
            if (Clock::now() >= deadline)
                m_exit.stopped = StopCause::Timeout;
            else if (const int signal = nextSignal(deadline); signal == SIGTERM || signal == SIGINT)
                m_exit.stopped = StopCause::Asked;
        }
        endDescendants(grace);
        return m_exit;
    }

private:
    int nextSignal(Clock::time_point deadline) const
    {
        using namespace std::chrono;
        const auto left = std::clamp<nanoseconds>(deadline - Clock::now(), 0s, 1h);
        const timespec limit{duration_cast<seconds>(left).count(), (left % 1s).count()};
        return ::sigtimedwait(&m_signals, nullptr, &limit);
    }

    // Returns whether any child is left.
    bool reap()
    {
        int status = 0;
        pid_t ended = 0;
        while ((ended = ::waitpid(-1, &status, WNOHANG)) > 0) {
            if (ended != m_program)
                continue;
            m_program = 0;
            m_exit.code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
            m_exit.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
            m_exit.time = now();
        }
        return ended == 0;
    }

    void endDescendants(double grace)
    {
        if (!reap())
            return;
        for (const int pid : descendantsOf(::getpid())) {
            ::kill(pid, SIGTERM);
            ::kill(pid, SIGCONT);
        }
        const auto deadline = after(grace);
        while (reap() && Clock::now() < deadline)
            nextSignal(deadline);
        // Repeated, because a process may fork between the listing and the signal.
        while (reap()) {
            for (const int pid : descendantsOf(::getpid()))
                ::kill(pid, SIGKILL);
            nextSignal(after(0.05));
        }
    }

    sigset_t m_signals{};
    pid_t m_program = 0;
    ProcessExit m_exit;
};

} // namespace

int agentMain(int argc, char** argv)
{
    try {
        const auto timeout = argc > 4 ? parseNumber(argv[2]) : std::nullopt;
        const auto grace = argc > 4 ? parseNumber(argv[3]) : std::nullopt;
        if (!timeout || !grace)
            throw badInput("usage: trainyard-agent STEM TIMEOUT_SECONDS GRACE_SECONDS PROGRAM [ARGUMENT...]");

        Supervisor supervisor;
        const ProcessFiles files{argv[1]};
        const auto record = openFile(files.record(), O_WRONLY | O_CREAT | O_APPEND);
        // A twin holds the lock only until its start line is written.
        ::flock(record.get(), LOCK_EX);
        if (::lseek(record.get(), 0, SEEK_END) > 0)
            return 0;
        writeAll(record, recordLine(AgentStart{::getpid(), processIdentity(::getpid())}), files.record());
        ::flock(record.get(), LOCK_UN);

        const auto log = openFile(files.log(), O_WRONLY | O_CREAT | O_APPEND);
        writeAll(record, recordLine(supervisor.run(argv + 4, log, *timeout, *grace)), files.record());
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}

} // namespace trainyard
