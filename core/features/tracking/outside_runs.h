#pragma once

#include "features/tracking/metric_ingest.h"
#include "scheduler/event_hub.h"
#include "store/outside_run_store.h"
#include "store/storage.h"

namespace trainyard {

// Runs that no pipeline drives: scripts that log through MLflow, and imported TensorBoard folders. Each has
// one step with one attempt.
class OutsideRuns {
public:
    static constexpr auto kStep = "script";

    OutsideRuns(Storage& storage, EventHub& events);

    RunRecord create(RunRecord run);
    Reporter reporterOf(const std::string& run);
    // An `ended` of 0 means that the run is still going.
    void setState(const std::string& run, State state, const std::string& reason, double ended);
    void setStart(const std::string& run, double started);

    // Records that a request arrived for the run. The run counts as running while the sending process lives,
    // even if it had been marked as lost. `findProcess` is slow, and is called only if the process is not
    // known yet.
    void heardFrom(const std::string& run, const std::function<std::optional<int>()>& findProcess);
    std::size_t activeCount() { return m_store.unfinishedCount(); }

private:
    void lookForLostRuns();

    Storage& m_storage;
    EventHub& m_events;
    OutsideRunStore m_store;
    QTimer m_check;
};

} // namespace trainyard
