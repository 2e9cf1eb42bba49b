#pragma once

#include "scheduler/graph_driver.h"

namespace trainyard {

// One run of a pipeline. It starts from what is stored, so picking a run up after a crash is the same code as
// starting it.
class RunDriver : public QObject {
public:
    // `finished` is called once the run has ended or is paused.
    RunDriver(std::unique_ptr<RunContext> run, std::function<void()> finished);

    void start();
    // Resumes a run that an earlier engine left unfinished.
    void resume();
    void cancel();
    void pause();
    void finishEarly(const std::string& step);

private:
    // Called whenever the drivers have nothing left to do for now.
    void review();
    void noteWaiting(bool waits);
    void becomePaused();
    void finish(State state, const std::string& reason);

    std::unique_ptr<RunContext> m_run;
    std::function<void()> m_finished;
    GraphDriver m_graph;
    bool m_isOver = false;
};

} // namespace trainyard
