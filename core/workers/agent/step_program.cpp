#include "workers/agent/step_program.h"

#include "protocol/agent_record.h"
#include "protocol/descriptor_passing.h"
#include "protocol/mounts.h"
#include "protocol/vertex_variables.h"

#include <csignal>
#include <cstdio>
#include <cstring>

#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

namespace trainyard {

StepProgram::StepProgram(char** arguments)
    : m_arguments(arguments),
      m_setup(ProcessSetup::fromText(environmentValue(kSetupVariable))),
      m_reports(m_setup.watch >= Watch::Packages)
{
    ::unsetenv(kSetupVariable);
    if (environmentValue("TRAINYARD_OBSERVE") == "0") {
        m_setup.watch = Watch::Nothing;
        m_gap = "TRAINYARD_OBSERVE is 0";
    }
    if (!m_setup.project.empty() && m_setup.watch != Watch::Nothing &&
        environmentValue("TRAINYARD_OVERLAY") != "0")
        m_overlay = ProjectOverlay::open(m_setup, fs::current_path());
}

void StepProgram::become(const FileDescriptor& log, int agent, const FileDescriptor& channel) const
{
    ::setpgid(0, 0);
    sigset_t none;
    sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    ::dup2(log.get(), STDOUT_FILENO);
    ::dup2(log.get(), STDERR_FILENO);
    if (const std::string buckets = environmentValue(kVertexBucketsVariable);
        !buckets.empty() && !m_setup.startsContainers)
        mountBuckets(buckets);
    const bool placed = !m_overlay || (m_overlay->enter() && ::chdir(m_setup.project.c_str()) == 0 &&
                                       ::setenv("PWD", m_setup.project.c_str(), 1) == 0);
    // After entering a user namespace, which clears it.
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    // Under Yama, py-spy could not read the program otherwise.
    ::prctl(PR_SET_PTRACER, agent);
    if (::getppid() != agent)
        ::_exit(1);
    if (placed) {
        sendDescriptor(channel, m_setup.watch == Watch::Nothing ? FileDescriptor()
                                                                : interceptSystemCalls(m_setup.watch));
        if (char go = 0; ::read(channel.get(), &go, 1) != 1)
            ::_exit(1);
        ::execvp(m_arguments[0], m_arguments);
    }
    const int cause = errno;
    std::fprintf(stderr, "%s '%s': %s.\n", kCannotStartPrefix, m_arguments[0], std::strerror(cause));
    ::_exit(cause == ENOENT ? 127 : 126);
}

int StepProgram::start(const FileDescriptor& log)
{
    if (!m_setup.project.empty() && !m_overlay && !m_links) {
        m_links.emplace(m_setup, fs::current_path());
        // Otherwise uv would tie the project's environment to this passing folder.
        if (fs::exists("pyproject.toml"))
            ::setenv("UV_PROJECT", m_setup.project.c_str(), 0);
    }
    std::array<int, 2> ends{-1, -1};
    ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
    const FileDescriptor ours(ends[0]);
    FileDescriptor theirs(ends[1]);
    const pid_t agent = ::getpid();
    const pid_t program = ours ? ::fork() : -1;
    if (program < 0)
        throw systemError("start", m_arguments[0]);
    if (program == 0)
        become(log, agent, theirs);
    theirs = {};
    if (FileDescriptor listener = receiveDescriptor(ours)) {
        m_monitor.emplace(std::move(listener), m_setup, m_links ? &*m_links : nullptr);
    } else {
        m_gap = m_gap.empty() ? "this system does not let its reads be observed" : m_gap;
        WriteGuard(m_setup).copyAllLinked();
    }
    ::send(ours.get(), "!", 1, MSG_NOSIGNAL);
    return program;
}

CallMonitor::Halt StepProgram::halt() const
{
    return m_monitor ? m_monitor->halt() : CallMonitor::Halt::None;
}

void StepProgram::dropInterception()
{
    if (halt() == CallMonitor::Halt::NeedsPrivileges)
        m_gap = "it ran a program that needs privileges, which cannot be observed";
    m_monitor.reset();
    m_overlay.reset();
    m_setup.watch = Watch::Nothing;
}

void StepProgram::saveObservations(const fs::path& file)
{
    try {
        if (m_reports)
            (m_monitor ? m_monitor->finish() : Observations{.gap = m_gap}).save(file);
    } catch (const std::exception&) {
        // On a full disk the exit must still be recorded. Without this file the step is not cached.
        removeTree(file);
    }
}

} // namespace trainyard
