#pragma once

#include "scheduler/event_hub.h"
#include "scheduler/run_driver.h"
#include "store/storage.h"

namespace trainyard {

// Drives a workspace's pipeline runs. It belongs to the main thread.
class RunScheduler {
public:
    RunScheduler(Storage& storage, EventHub& events, ResourceQueue& queue, const Extensions& extensions,
                 const EngineInfo& engine)
        : m_storage(storage), m_events(events), m_queue(queue), m_extensions(extensions), m_engine(engine)
    {
    }

    // Picks up the runs that an earlier engine left unfinished.
    void resumeRuns();
    // If a run already has this id, returns that run.
    RunRecord submit(const std::string& id, std::shared_ptr<const Job> job);
    // Returns false if it is not driving that run.
    bool cancel(const std::string& id);
    std::size_t activeCount() const { return m_drivers.size(); }

    // What a run would do, step by step. It stores nothing, and is not for the main thread.
    api::Plan plan(const Job& job) const;

private:
    RunDriver& drive(const RunRecord& run, std::shared_ptr<const Job> job);
    void abandon(RunRecord run, const std::string& reason);

    Storage& m_storage;
    EventHub& m_events;
    ResourceQueue& m_queue;
    const Extensions& m_extensions;
    const EngineInfo& m_engine;
    std::map<std::string, std::unique_ptr<RunDriver>> m_drivers;
};

} // namespace trainyard
