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

    // Returns the owner, or its run if the owner is a logged model.
    std::string run() const;
    // Converts the address of a logged model's file to its address among the run's artifacts. Call it on the
    // main thread.
    FileAddress inRun(Storage& storage, MlflowRuns& runs) const;

    std::string owner;
    std::string path;
};

// A folder among a run's artifacts. Its id is m-RUN-NAME_NUMBER, with NAME in hexadecimal. An id without a
// number refers to whichever folder has that name.
struct LoggedModel {
    static LoggedModel fromId(const std::string& id);
    // Also knows the id that an imported model had. Call it on the main thread.
    static LoggedModel resolve(Storage& storage, const std::string& id);
    std::string id() const;
    // Returns nothing if log_model() did not create the folder. Call this and folder() on the main thread.
    std::optional<LoggedModelRecord> record(Storage& storage, MlflowRuns& runs) const;
    std::string folder(Storage& storage, MlflowRuns& runs) const;

    std::string run;
    std::string name;
    std::int64_t number = 0; // its record's id
};

std::string mlflowLocationOf(const ModelVersion& version);

// MLflow's routes for artifacts. Their patterns include MLflow's prefix.
Routes mlflowFileRoutes(Storage& storage, const std::shared_ptr<MlflowRuns>& runs);
// These patterns come without MLflow's prefix.
Routes loggedModelRoutes(Storage& storage, RunSecrets& secrets, const std::shared_ptr<MlflowRuns>& runs);

Routes mlflowRegistryRoutes(Storage& storage, EventHub& events, RunSecrets& secrets,
                            const std::shared_ptr<MlflowRuns>& runs);

} // namespace trainyard
