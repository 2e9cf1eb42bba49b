#pragma once

#include "features/mlflow/mlflow_runs.h"
#include "scheduler/event_hub.h"
#include "store/logged_models.h"
#include "store/storage.h"

namespace trainyard {

// OWNER/artifacts/PATH, where the owner is a run, a logged model, or model-DIGEST for a registered model's
// files.
struct FileAddress {
    explicit FileAddress(const std::string& text);

    // The owner, or a logged model's run.
    std::string run() const;
    // A logged model's file, as one of its run's artifacts. For the main thread.
    FileAddress inRun(Storage& storage, MlflowRuns& runs) const;

    std::string owner;
    std::string path;
};

// A folder among a run's artifacts. Its id is m-RUN-NAME_NUMBER, the name in hexadecimal. Without a number,
// it is whatever folder has that name.
struct LoggedModel {
    static LoggedModel fromId(const std::string& id);
    std::string id() const;
    // Nothing for a folder that log_model() has not made. These two are for the main thread.
    std::optional<LoggedModelRecord> record(Storage& storage, MlflowRuns& runs) const;
    std::string folder(Storage& storage, MlflowRuns& runs) const;

    std::string run;
    std::string name;
    std::int64_t number = 0; // its record's id
};

std::string mlflowLocationOf(const ModelVersion& version);

// MLflow's routes for artifacts, with their whole patterns.
Routes mlflowFileRoutes(Storage& storage, const std::shared_ptr<MlflowRuns>& runs);
// These patterns come without MLflow's prefix.
Routes loggedModelRoutes(Storage& storage, const std::shared_ptr<MlflowRuns>& runs);

Routes mlflowRegistryRoutes(Storage& storage, EventHub& events, RunSecrets& secrets,
                            const std::shared_ptr<MlflowRuns>& runs);

// The conditions of a filter such as "name = 'churn' AND run_id = 'x'". Throws on any but those of `fields`.
std::map<std::string, std::string> mlflowConditions(const std::string& filter, const Strings& fields);

} // namespace trainyard
