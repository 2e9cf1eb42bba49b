#pragma once

#include "engine/cache_probe.h"

#include <QTimer>

#include <deque>

namespace trainyard {

// What the drivers of one run share.
class RunContext {
public:
    RunContext(Services& shared, RunRecord run, std::shared_ptr<const Job> submitted);

    // The stored record of that name, or else a new one.
    StepRecord recordOf(const std::string& name, const Step& step);
    // Throws when the run has as many steps as it may.
    void checkRoom() const;

    // Does `work` once what is going on now is done, and then lets the queue grant what it can. That keeps
    // drivers from calling each other in circles, or inside a transaction.
    void later(std::function<void()> work = {});
    // Does all such work now.
    void settle();

    // Otherwise the step whose files were hashed first would start first, whatever its priority.
    void probeStarted(int priority) { m_probing.insert(priority); }
    void probeEnded(int priority);
    void afterHigherProbes(int priority, std::function<void()> work);

    Services& services;
    RunRecord record;
    const std::shared_ptr<const Job> job;

private:
    std::map<std::string, StepRecord> m_stored; // until a driver takes them
    int m_stepCount = 0;
    std::deque<std::function<void()>> m_work;
    QTimer m_settling;
    std::multiset<int> m_probing;
    std::vector<std::pair<int, std::function<void()>>> m_behindProbes;
};

StepRecord pendingRecord(const std::string& name, const Step& step, int position);

} // namespace trainyard
