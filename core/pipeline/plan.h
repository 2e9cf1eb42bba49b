#pragma once

#include "contract/states.h"
#include "pipeline/pipeline.h"

namespace trainyard {

// Decides which steps may start, given how the others ended. It does no I/O. Steps are named by their index.
class Plan {
public:
    struct Skip {
        std::size_t step;
        std::size_t cause; // the step that failed, was rejected or was cancelled
    };

    // With `until`, only that step and the steps that it depends on are wanted.
    explicit Plan(const Pipeline& pipeline, const std::string& until = {});

    bool isWanted(std::size_t step) const { return m_steps[step].wanted; }
    // Each step is handed out once.
    std::vector<std::size_t> takeReady();
    // Returns the steps that can now never run. A step skipped by its own condition blocks no others.
    // Recording a step again changes nothing.
    std::vector<Skip> record(std::size_t step, State outcome);

    bool isDone() const { return m_open == 0; }
    // The run's state, once it is done.
    State outcome() const { return m_outcome; }

private:
    struct Node {
        std::vector<std::size_t> downstream;
        std::size_t waitingFor = 0;
        bool always = false;
        bool wanted = false;
        bool ended = false;
    };

    bool end(std::size_t step);

    std::vector<Node> m_steps;
    std::vector<std::size_t> m_ready;
    std::size_t m_open = 0;
    State m_outcome = State::Succeeded;
};

} // namespace trainyard
