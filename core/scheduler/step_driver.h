#pragma once

#include "scheduler/extensions.h"
#include "scheduler/run_context.h"
#include "store/storage.h"

namespace trainyard {

// The artifacts on a step's inputs. `links` gives each port's source as "STEP.PORT", with the step's full
// name.
struct StepInputs {
    Artifacts artifacts;
    Json links = Json::object();
};

// The state machine of one instance of a step. Each change is stored before it is acted on, and it always
// starts from what is stored, so picking a step up after a crash is the same code as starting it.
class StepDriver : public QObject {
public:
    // `ended` is called through RunContext::later(), even if the step had already ended.
    StepDriver(RunContext& run, StepRecord record, std::function<void()> ended, QObject* parent);

    ~StepDriver() override { m_run.underWay.erase(this); }

    void start(std::shared_ptr<const Step> step, StepInputs inputs);
    // Ends a step that has not been started.
    void end(State state, const std::string& reason);
    void cancel(const std::string& reason);

    // Stops its attempt, or gives up its place in the queue.
    void pause();
    // Call it once no step of the run is at work.
    void markPaused();
    void finishEarly();

    const StepRecord& record() const { return m_record; }
    // Whether it has been told that it has to wait for its turn.
    bool isWaiting() const { return m_waits; }

private:
    bool isFinishingEarly() const;
    // The attempts that were not ended by a pause.
    int countedAttempts() const;
    // The first of the latest attempts that all ended in a pause; 0 if the last one did not.
    int firstPausedAttempt() const;
    void choose();
    void expand();
    void probe();
    void takeVerdict(const Result<CacheVerdict>& verdict);
    void enqueue();
    bool mayRetry(const AttemptResult& result) const;
    double secondsUntilRetry() const;
    Attempt* makeAttempt(AttemptRecord record);
    void attemptStarting();
    void attemptEnded(const AttemptResult& result);
    void conclude(const AttemptResult& result);
    Placement& placement() const { return m_run.extensions.placementOf(*m_step); }
    std::vector<StepRecord> formerAttempts(int number) const;
    void save();

    RunContext& m_run;
    Storage& m_storage;
    StepRecord m_record;
    std::function<void()> m_ended;
    std::shared_ptr<const Step> m_step;
    Artifacts m_inputs;
    std::string m_cancelReason;
    bool m_probing = false;
    bool m_waits = false;
    std::int64_t m_candidate = 0; // a cached result that only its target can confirm
    Placement::Lease m_lease;
    Attempt* m_attempt = nullptr;
    Expansion* m_expansion = nullptr;
};

} // namespace trainyard
