#pragma once

#include "features/tracking/outside_runs.h"
#include "scheduler/run_driver.h"

namespace trainyard {

class TriggerDispatcher;

// A workspace's runs. It lives on the main thread.
class Engine {
public:
    explicit Engine(const Workspace& workspace) : m_services(workspace) {}

    // Picks up the runs that an earlier engine left unfinished.
    void resumeRuns();
    // Submitting an id again returns the run that has it.
    RunRecord submit(const std::string& id, std::shared_ptr<const Job> job);
    void cancel(const std::string& id);

    std::size_t activeRunCount() { return m_drivers.size() + m_outside.activeCount(); }
    OutsideRuns& outsideRuns() { return m_outside; }
    Services& services() { return m_services; }
    TriggerDispatcher& triggers();

private:
    RunDriver& drive(const RunRecord& run, std::shared_ptr<const Job> job);
    void abandon(RunRecord run, const std::string& reason);

    Services m_services;
    OutsideRuns m_outside{m_services};
    std::map<std::string, std::unique_ptr<RunDriver>> m_drivers;
    std::shared_ptr<TriggerDispatcher> m_triggers;
};

} // namespace trainyard
