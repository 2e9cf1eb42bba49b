#pragma once

#include "workers/agent/project_links.h"
#include "workers/agent/read_observer.h"
#include "workers/agent/write_guard.h"

#include <atomic>
#include <thread>

namespace trainyard {

// Answers the intercepted calls of one command, on a thread of its own.
class CallMonitor {
public:
    // Why the command must be stopped. The agent gets a SIGCHLD when a reason arises.
    enum class Halt : std::uint8_t { None, NeedsPrivileges, CannotObserve, SecondTorchrun, SecondLauncher };

    CallMonitor(FileDescriptor listener, const ProcessSetup& setup, const ProjectLinks* links);
    CallMonitor(const CallMonitor&) = delete;
    CallMonitor& operator=(const CallMonitor&) = delete;
    ~CallMonitor() { stop(); }

    Halt halt() const { return m_halt; }
    // Call it once the command has ended.
    Observations finish();

private:
    void serve();
    void stop();
    Halt reasonToHalt(const SystemCall& call) const;

    FileDescriptor m_listener;
    bool m_skipsLauncher;
    const ProjectLinks* m_links;
    WriteGuard m_guard;
    ReadObserver m_observer;
    Pipe m_stopping;
    bool m_started = false;
    std::atomic<Halt> m_halt = Halt::None;
    std::thread m_thread;
};

} // namespace trainyard
