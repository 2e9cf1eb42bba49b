#pragma once

#include "engine/attempt.h"
#include "pipeline/plan.h"

namespace trainyard {

// The state machine of one run. Each change is stored before it is acted on, and a driver always starts from
// what is stored, so picking a run up after a crash is the same code as starting it.
class RunDriver : public QObject {
public:
    RunDriver(Services& services, RunRecord run, std::shared_ptr<const Job> job,
              std::function<void()> finished);

    void start();
    void cancel();

private:
    struct Slot {
        StepRecord record;
        ResourceQueue::Ticket ticket = 0;
        Attempt* attempt = nullptr;
    };

    void advance();
    void probe(std::size_t index);
    void enqueueProbed();
    void enqueue(std::size_t index);
    Attempt* makeAttempt(std::size_t index, AttemptRecord record);
    void attemptStarting(std::size_t index);
    void attemptEnded(std::size_t index, const AttemptResult& result);
    void endStep(std::size_t index, State state, const std::string& reason);
    void recordOutcome(std::size_t index);
    void finishRun();

    Artifacts inputsOf(std::size_t index) const;
    Demand demandOf(std::size_t index) const;
    void save(std::size_t index);

    Services& m_services;
    RunRecord m_run;
    std::shared_ptr<const Job> m_job;
    std::function<void()> m_finished;
    Plan m_plan;
    std::vector<Slot> m_slots;
    std::multiset<int> m_probing;      // the priorities of the steps that are being probed
    std::vector<std::size_t> m_probed; // the steps that have to run, but let those go first
};

} // namespace trainyard
