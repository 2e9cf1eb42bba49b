#pragma once

#include "launch/launcher.h"

#include <QObject>

#include <set>

namespace trainyard {

class LocalLauncher : public Launcher {
public:
    explicit LocalLauncher(fs::path agentProgram) : m_agentProgram(std::move(agentProgram)) {}

    void submit(const ProcessSpec& process, std::function<void()> changed) override;
    ProcessStatus status(const ProcessSpec& process) override;
    void stop(const ProcessSpec& process) override;

private:
    ProcessStatus whileRunning(const ProcessSpec& process);

    fs::path m_agentProgram;
    std::set<std::string> m_children; // processes whose agent is a running child of the engine
    QObject m_watchers;
    std::map<std::string, Suspension> m_suspensions;
    std::chrono::steady_clock::time_point m_nextSearch;
};

} // namespace trainyard
