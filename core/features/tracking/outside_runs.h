#pragma once

#include "scheduler/services.h"

namespace trainyard {

// Runs that no pipeline drives: scripts that log through MLflow, and imported TensorBoard folders. Each has
// one step with one attempt.
class OutsideRuns {
public:
    static constexpr auto kStep = "script";

    explicit OutsideRuns(Services& services);

    RunRecord create(RunRecord run);
    Reporter reporterOf(const std::string& run);
    // With an `ended` of 0, the run goes on.
    void setState(const std::string& run, State state, const std::string& reason, double ended);
    void setStart(const std::string& run, double started);

    // Notes a request for a run. While the process behind it lives, the run is running; one that was given up
    // for lost comes back. `findProcess` is slow, and is called only when the process is not known.
    void heardFrom(const std::string& run, const std::function<std::optional<int>()>& findProcess);
    std::size_t activeCount();

private:
    void lookForLostRuns();

    Services& m_services;
    QTimer m_check;
};

} // namespace trainyard
