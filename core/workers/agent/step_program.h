#pragma once

#include "workers/agent/call_monitor.h"
#include "workers/agent/project_overlay.h"

namespace trainyard {

// Starts a step's program as its ProcessSetup asks. Where the system does not allow that, the program still
// runs: unobserved, and on copies of its inputs.
class StepProgram {
public:
    // Takes the setup out of the environment.
    explicit StepProgram(char** arguments);

    // Returns its process id.
    int start(const FileDescriptor& log);
    CallMonitor::Halt halt() const;
    // Makes the next start() run without interception. Call it after a halt, once the processes have ended.
    void dropInterception();
    bool startsContainers() const { return m_setup.startsContainers; }
    // Call it once the program has ended.
    void saveObservations(const fs::path& file);

private:
    [[noreturn]] void become(const FileDescriptor& log, int agent, const FileDescriptor& channel) const;

    char** m_arguments;
    ProcessSetup m_setup;
    bool m_reports;
    std::string m_gap;
    std::optional<ProjectOverlay> m_overlay;
    std::optional<ProjectLinks> m_links;
    std::optional<CallMonitor> m_monitor;
};

} // namespace trainyard
