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
    // Returns false unless it is driving that run, or the run is paused.
    bool cancel(const std::string& id);
    // Stops the run's processes. Once they have ended, the run is stored as paused and has no driver.
    void pause(const std::string& id);
    // Does nothing unless the run is paused.
    void resume(const std::string& id);
    // Ends a running training or study as succeeded, with what it has so far.
    void finishEarly(const std::string& id, const std::string& step);
    // Paused runs do not count.
    std::size_t activeCount() const { return m_drivers.size(); }

    // What a run would do, step by step. It stores nothing, and is not for the main thread.
    api::Plan plan(const Job& job) const;

private:
    RunDriver& drive(const RunRecord& run, std::shared_ptr<const Job> job);
    // Continues a run from what is stored.
    RunDriver& driveStored(const RunRecord& run);
    void pickUp(const RunRecord& run);
    void abandon(RunRecord run, const std::string& reason);

    Storage& m_storage;
    EventHub& m_events;
    ResourceQueue& m_queue;
    const Extensions& m_extensions;
    const EngineInfo& m_engine;
    std::map<std::string, std::unique_ptr<RunDriver>> m_drivers;
};

} // namespace trainyard
