#pragma once

#include "features/tracking/outside_runs.h"
#include "routing/route.h"
#include "scheduler/event_hub.h"
#include "store/storage.h"

#include <set>

namespace trainyard {

// Converts an object to [{key, value}].
Json mlflowPairs(const Json& object);

// Trainyard's runs as MLflow's client sees them. An MLflow run is either one process of a pipeline's step or
// a whole outside run. Use this class on the main thread only.
class MlflowRuns {
public:
    MlflowRuns(Storage& storage, EventHub& events, MetricIngest& ingest, OutsideRuns& outside);

    // Throws if no run has this id.
    Reporter find(const std::string& id);
    // Like find(), and also records that the script which sent the request is alive.
    Reporter hear(const Request& request, const std::string& id);

    // These take and return JSON in MLflow's format.
    Json create(const Request& request, const Json& body);
    Json update(const Request& request, const Json& body);
    void log(const Request& request, const std::string& id, const Json& batch);
    Json view(const std::string& id);

    Json createExperiment(const Request& request, const std::string& name);
    // Looks the experiment up by the request's `name` or `experiment_id`.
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
