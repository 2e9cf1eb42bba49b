#pragma once

#include "engine/surroundings.h"
#include "pipeline/plan.h"

namespace trainyard {

// Starts the steps of a pipeline, a group or an iteration, each when its turn has come.
class GraphDriver : public QObject {
public:
    struct Reports {
        std::function<void(double)> progressed;
        // With the step at fault in the reason.
        std::function<void(State, const std::string&)> ended;
    };

    // `prefix` is empty for the pipeline itself.
    GraphDriver(RunContext& run, const Pipeline& pipeline, const std::string& prefix, StepInputs inputs,
                Reports reports);

    void start();
    void cancel(const std::string& reason);
    const Surroundings& surroundings() const { return m_around; }

private:
    void advance();
    void startStep(std::size_t index);
    void stepEnded(std::size_t index);
    void finish();

    RunContext& m_run;
    const Pipeline& m_pipeline;
    Reports m_reports;
    Surroundings m_around;
    Plan m_plan;
    std::vector<StepDriver*> m_steps;
    std::set<std::size_t> m_ended;
    bool m_finished = false;
};

} // namespace trainyard
