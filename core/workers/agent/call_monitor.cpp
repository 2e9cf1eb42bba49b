#include "workers/agent/call_monitor.h"

#include "protocol/launchers.h"

#include <csignal>

#include <poll.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

namespace trainyard {
namespace {

// As sudo and rootless Podman do. Under a filter or in a user namespace they get none.
bool gainsPrivileges(const std::string& program)
{
    struct stat status{};
    return ::geteuid() != 0 && ::stat(program.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
           ((status.st_mode & (S_ISUID | S_ISGID)) != 0 ||
            ::getxattr(program.c_str(), "security.capability", nullptr, 0) > 0);
}

} // namespace

CallMonitor::CallMonitor(FileDescriptor listener, const ProcessSetup& setup, const ProjectLinks* links)
    : m_listener(std::move(listener)),
      m_skipsLauncher(setup.skipsLauncher),
      m_links(links),
      m_guard(setup),
      m_observer(setup),
      m_thread(&CallMonitor::serve, this)
{
}

CallMonitor::Halt CallMonitor::reasonToHalt(const SystemCall& call) const
{
    if (call.effect != Effect::Run)
        return Halt::None;
    if (call.unreadable && !m_started)
        return Halt::CannotObserve;
    if (gainsPrivileges(call.path))
        return Halt::NeedsPrivileges;
    const auto launcher = m_skipsLauncher ? findWorkerLauncher(call.commandLine()) : std::nullopt;
    return !launcher ? Halt::None : launcher->isTorchrun() ? Halt::SecondTorchrun : Halt::SecondLauncher;
}

void CallMonitor::serve()
{
    std::array<pollfd, 2> sources{{{m_listener.get(), POLLIN, 0}, {m_stopping.readEnd.get(), POLLIN, 0}}};
    for (;;) {
        if (::poll(sources.data(), sources.size(), -1) < 0)
            continue;
        if (sources[1].revents != 0 || (sources[0].revents & POLLIN) == 0)
            return;
        const auto call = receiveSystemCall(m_listener);
        if (!call)
            continue;
        if (const Halt halt = reasonToHalt(*call); halt != Halt::None) {
            // The caller waits until the agent ends it.
            m_halt = halt;
            ::kill(::getpid(), SIGCHLD);
            continue;
        }
        m_started = true;
        try {
            if (m_links)
                m_links->prepareFor(*call);
            m_observer.note(*call);
        } catch (const std::exception& error) {
            m_observer.noteGap(error.what());
        }
        answerSystemCall(m_listener, *call, m_guard.admit(*call));
    }
}

void CallMonitor::stop()
{
    m_stopping.writeEnd = {};
    if (m_thread.joinable())
        m_thread.join();
}

Observations CallMonitor::finish()
{
    stop();
    return m_observer.finish();
}

} // namespace trainyard
