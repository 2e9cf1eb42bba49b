#pragma once

#include "scheduler/cache_probe.h"
#include "scheduler/event_hub.h"
#include "scheduler/extensions.h"
#include "scheduler/resource_queue.h"
#include "store/storage.h"

#include <QDeadlineTimer>
#include <QPointer>
#include <QTimer>

#include <deque>

namespace trainyard {

class StepDriver;

// What the drivers of one run share.
class RunContext {
public:
    RunContext(Storage& writer, EventHub& hub, ResourceQueue& queue, const Extensions& features,
               const EngineInfo& info, RunRecord run, std::shared_ptr<const Job> submitted);

    // Returns the stored record of the step with this name, or else a new one.
    StepRecord recordOf(const std::string& name, const Step& step);
    // Throws if the run has reached its limit of steps.
    void checkRoom() const;

    bool hasRecord(const std::string& name) const { return m_stored.contains(name); }

    // Queues `work` to run after the current call has finished, unless `owner` is gone by then. That keeps
    // drivers from calling each other recursively, or inside a transaction.
    void later(QObject* owner, std::function<void()> work);
    // Schedules a dispatch of the resource queue, which also follows all work queued with later().
    void dispatchLater();
    // Runs queued work for a few milliseconds, and leaves the rest until the other runs have had their turn.
    void takeTurn();
    // Runs all queued work now.
    void settle();
    // No queued work runs after this.
    void close() { m_isClosed = true; }
    bool isClosed() const { return m_isClosed; }

    // The loops of a run share one limit on the iterations that are under way.
    bool hasRoomForIteration() const;
    void iterationStarted() { ++m_iterations; }
    void iterationEnded();
    void onRoomForIteration(QObject* owner, std::function<void()> work);

    // These make a step wait for the cache probes of steps with a higher priority. Otherwise the step whose
    // files were hashed first would start first, whatever its priority.
    void probeStarted(int priority) { m_probing.insert(priority); }
    void probeEnded(int priority);
    int probeCount() const { return static_cast<int>(m_probing.size()); }
    void afterHigherProbes(int priority, std::function<void()> work);

    Storage& storage;
    EventHub& events;
    const Extensions& extensions;
    const EngineInfo& engine;
    RunRecord record;
    const std::shared_ptr<const Job> job;
    std::set<StepDriver*> underWay;  // the steps that have started and not ended
    int attemptCount = 0;            // how many of them are at work
    std::function<void()> onSettled; // called whenever no queued work is left

private:
    using Work = std::pair<QPointer<QObject>, std::function<void()>>;

    void workUntil(QDeadlineTimer deadline);
    void releaseProbed();

    ResourceQueue& m_queue;
    std::map<std::string, StepRecord> m_stored; // kept until a driver takes them
    int m_stepCount = 0;
    int m_iterations = 0;
    std::deque<Work> m_work;
    std::deque<Work> m_awaitingRoom;
    bool m_isBehind = false; // the last turn left work, which may start a step of a higher priority
    bool m_isClosed = false;
    QTimer m_settling;
    std::multiset<int> m_probing;
    std::vector<std::pair<int, std::function<void()>>> m_behindProbes;
};

StepRecord pendingRecord(const std::string& name, const Step& step, int position);

} // namespace trainyard
