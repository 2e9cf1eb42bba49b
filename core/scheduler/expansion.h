#pragma once

#include "scheduler/step_driver.h"

namespace trainyard {

struct ExpansionContext {
    RunContext* run = nullptr;
    std::shared_ptr<const Step> step;
    std::int64_t id = 0; // the id of the step's record
    StepInputs inputs;
    // The details become fields of the step in the API.
    std::function<void(double progress, const Json& details)> progressed;
    // `sources` names what the outputs came from, as "STEP.PORT" under any keys, for lineage.
    std::function<void(const AttemptResult&, const Json& sources)> ended;
};

// A step that has no process of its own, but runs other steps, its instances: a group, a loop or a study.
// After an engine restart it starts afresh. An instance that is started again then resumes, or reports its
// stored result.
class Expansion : public QObject {
public:
    virtual void start() = 0;
    // The expansion must still call `ended`, once its instances have ended.
    virtual void cancel(const std::string& reason);
    // Asks it to stop its instances, and to succeed with the best result so far.
    virtual void finishEarly() {}

protected:
    Expansion(ExpansionContext context, QObject* parent) : QObject(parent), m_context(std::move(context)) {}

    // The instance is named STEP[number]. It fails if `read` throws.
    void startInstance(std::size_t number, const std::function<Step()>& read, StepInputs inputs);
    // The instance ends as cancelled, with this reason.
    void stopInstance(std::size_t number, const std::string& reason);
    // Never called from within startInstance() or stopInstance().
    virtual void instanceEnded(std::size_t /*number*/, const StepRecord& /*record*/) {}

    const ExpansionContext& context() const { return m_context; }
    // The keys are the instances' numbers.
    const std::map<std::size_t, StepDriver*>& activeInstances() const { return m_active; }
    bool isCancelled() const { return m_cancelled; }

private:
    ExpansionContext m_context;
    std::map<std::size_t, StepDriver*> m_active;
    bool m_cancelled = false;
};

} // namespace trainyard
