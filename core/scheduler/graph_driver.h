#pragma once

#include "pipeline/plan.h"
#include "scheduler/step_scope.h"

namespace trainyard {

// Starts each step of a pipeline, a group or an iteration when it is ready.
class GraphDriver : public QObject {
public:
    struct Reports {
        std::function<void(double)> progressed;
        // The reason names the step that is at fault.
        std::function<void(State, const std::string&)> ended;
    };

    // `prefix` is empty for the pipeline itself.
    GraphDriver(RunContext& run, const Pipeline& pipeline, const std::string& prefix, StepInputs inputs,
                Reports reports);

    void start();
    void cancel(const std::string& reason);
    const StepScope& scope() const { return m_scope; }

private:
    void advance();
    void startStep(std::size_t index);
    void stepEnded(std::size_t index);
    void finish();

    RunContext& m_run;
    const Pipeline& m_pipeline;
    Reports m_reports;
    StepScope m_scope;
    Plan m_plan;
    std::vector<StepDriver*> m_steps;
    std::set<std::size_t> m_ended;
    bool m_finished = false;
};

} // namespace trainyard
