#pragma once

#include "features/tracking/outside_runs.h"
#include "routing/route.h"
#include "scheduler/event_hub.h"
#include "store/storage.h"

#include <set>

namespace trainyard {

// An object as [{key, value}].
Json mlflowPairs(const Json& object);

// Trainyard's runs as MLflow's client sees them. One of its runs is either a process of a pipeline's step or
// a whole outside run. It lives on the main thread.
class MlflowRuns {
public:
    MlflowRuns(Storage& storage, EventHub& events, MetricIngest& ingest, OutsideRuns& outside);

    // Throws unless the id names one.
    Reporter find(const std::string& id);
    // The same, for a request that shows that the script is alive.
    Reporter hear(const Request& request, const std::string& id);

    // These take and give MLflow's own shapes.
    Json create(const Request& request, const Json& body);
    Json update(const Request& request, const Json& body);
    void log(const Request& request, const std::string& id, const Json& batch);
    Json view(const std::string& id);

    Json createExperiment(const Request& request, const std::string& name);
    // By `name` or by `experiment_id`.
    Json experiment(const Request& request);

private:
    Json info(const std::string& id);
    void applyTags(const Request& request, const Reporter& reporter, Json tags);
    void scoreModels(const Request& request, const Reporter& reporter, const Json& metrics);
    void announceLater(std::int64_t step);

    Storage& m_storage;
    EventHub& m_events;
    MetricIngest& m_ingest;
    OutsideRuns& m_outside;
    std::map<std::string, std::set<std::string>> m_loggedSinceReopening; // metric names, by run
    std::set<std::int64_t> m_changedSteps;
    QTimer m_announcement;
};

} // namespace trainyard
