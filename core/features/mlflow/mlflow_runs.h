#pragma once

#include "features/tracking/outside_runs.h"
#include "routing/route.h"
#include "scheduler/event_hub.h"
#include "store/mlflow_run_table.h"
#include "store/storage.h"

#include <set>

namespace trainyard {

// Converts an object to [{key, value}].
Json mlflowPairs(const Json& object);
// Reverses that. Throws if a key or a value is longer than MLflow allows.
api::Texts textsOfPairs(const Json& pairs);

// Trainyard's runs as MLflow's client sees them. An MLflow run is either one process of a pipeline's step or
// a whole outside run. Use this class on the main thread only.
class MlflowRuns {
public:
    MlflowRuns(Storage& storage, EventHub& events, MetricIngest& ingest, OutsideRuns& outside);

    // Throws if no run has this id.
    Reporter find(const std::string& id);
    // Like find(), and also records that the script which sent the request is alive.
    Reporter hear(const Request& request, const std::string& id);

    // These two also know the runs that can only be read: cached steps, and pipelines' runs as a whole.
    MlflowRunRow row(const std::string& id, bool withData = true);
    // The step that holds the run's metrics and files.
    std::int64_t stepOf(const std::string& id) { return row(id, false).step; }

    // These take JSON in MLflow's format. The first two return the run as the caller is to see it.
    MlflowRunRow create(const Request& request, const Json& body);
    MlflowRunRow update(const Request& request, const Json& body);
    void log(const Request& request, const std::string& id, const Json& batch);
    void logInputs(const Request& request, const Json& body);
    MlflowRunRow view(const Request& request, const std::string& id);

    // The runs that the asking process of a step opens from now on go into the experiment of that name.
    void chooseExperiment(const Request& request, const std::string& name);

private:
    std::optional<Reporter> findReporter(const std::string& id);
    // Returns whether this is the process's first run, which is the step itself. A later engine knows it too.
    bool openOwnRun(const Request& request, const MetricSource& source);
    api::MlflowExperiment experimentFor(const Request& request, const std::string& id = {});
    void applyTags(const Request& request, const std::string& run, Json tags);
    void scoreModels(const Request& request, const Reporter& reporter, const Json& metrics);
    void announceLater(std::int64_t step);

    Storage& m_storage;
    EventHub& m_events;
    MetricIngest& m_ingest;
    OutsideRuns& m_outside;
    std::map<std::string, std::set<std::string>> m_loggedSinceReopening; // metric names, by run
    api::Texts m_chosenExperiments;                                      // by process
    std::set<std::int64_t> m_changedSteps;
    QTimer m_announcement;
};

} // namespace trainyard
