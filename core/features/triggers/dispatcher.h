#pragma once

#include "base/clock.h"
#include "features/triggers/loop_guard.h"
#include "pipeline/triggers/trigger.h"
#include "scheduler/event_hub.h"
#include "scheduler/scheduler.h"
#include "store/storage.h"

#include <QDeadlineTimer>
#include <QTimer>

#include <map>

namespace trainyard {

struct TriggeredJob;

// Turns events into runs, each exactly once: an event is stored with its run's id before anything starts, and
// submitting an id again changes nothing. It lives on the main thread. A trigger is named by its name or its
// id.
class TriggerDispatcher : public QObject {
public:
    using Clock = std::function<double()>;

    TriggerDispatcher(Storage& storage, EventHub& events, RunScheduler& scheduler);

    // Loads the stored triggers, and starts the timer that calls tick().
    void start(Clock clock = now);
    void tick();
    // Counts the triggers for which the engine must keep running.
    std::size_t activeCount();
    double time() const { return m_clock(); }
    TriggerStore& store() { return m_store; }
    // Says why the trigger's source cannot report events just now. Empty if it can.
    std::string problemOf(const std::string& id) const;

    // Creates the trigger with that id, or changes it. The events with the keys in `ignored` never fire.
    TriggerRecord define(const std::string& id, const Trigger& trigger, const Strings& ignored,
                         bool paused = false);
    void remove(const std::string& reference);
    void setPaused(const std::string& reference, bool paused);
    // Returns the secret, of which only the digest is kept.
    std::string renewSecret(const std::string& reference);
    bool isSecretOf(const std::string& reference, const std::string& secret);

    // Takes an event from outside. If its key is known, returns the firing that it got the first time.
    Firing deliver(const std::string& reference, const TriggerEvent& event);
    Firing fireByHand(const std::string& reference, const std::string& key, const Json& values);
    // These act on the firing `only`, or on all if that is 0, and return how many they changed.
    std::size_t retryFailed(const std::string& reference, std::int64_t only = 0);
    std::size_t dropUnstarted(const std::string& reference, std::int64_t only = 0);

private:
    struct Watch {
        TriggerRecord record;
        Trigger trigger;
        std::unique_ptr<EventSource> source; // null when the stored definition cannot be used
        std::string problem;
        LoopGuard loops;
        bool preparing = false;
        bool keeping = false;
        QDeadlineTimer nextTry; // while a file is being written
    };

    Watch& watchOf(const std::string& reference);
    void open(Watch& watch);
    void observe(Watch& watch);
    void take(Watch& watch, const std::vector<TriggerEvent>& events, bool byHand = false);
    Firing takeOne(Watch& watch, const TriggerEvent& event, bool byHand);
    void keepNext(Watch& watch);
    void startNext(Watch& watch);
    void submitPrepared(Watch& watch, const Firing& firing, const Result<TriggeredJob>& prepared);
    void close(Watch& watch, Firing firing, FiringState state, const std::string& reason);
    void submit(Watch& watch, const Firing& firing, const std::shared_ptr<const Job>& job);
    std::size_t moveFirings(const std::string& reference, std::int64_t only, FiringState from,
                            FiringState to);
    // Publishes a TriggersEvent. The window shows `trouble` to the user.
    void announce(const Watch& watch, const std::string& trouble = {});

    Storage& m_storage;
    EventHub& m_events;
    RunScheduler& m_scheduler;
    TriggerStore m_store;
    Clock m_clock = now;
    std::map<std::string, Watch> m_watches; // by id
    QTimer m_timer;
};

} // namespace trainyard
