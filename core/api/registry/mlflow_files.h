#pragma once

#include "api/mlflow_runs.h"

namespace trainyard {

// OWNER/artifacts/PATH, where the owner is a run, or model-DIGEST for a registered model's files.
struct FileAddress {
    explicit FileAddress(const std::string& text);

    std::string owner;
    std::string path;
};

// The run and the name of a logged model, which is a folder among that run's artifacts. Its id is m-RUN-NAME,
// the name in hexadecimal.
struct LoggedModel {
    static LoggedModel fromId(const std::string& id);
    std::string id() const;

    std::string run;
    std::string name;
};

std::string mlflowLocationOf(const ModelVersion& version);

// MLflow's routes for artifacts, with their whole patterns.
Routes mlflowFileRoutes(Services& services, const std::shared_ptr<MlflowRuns>& runs);
// These patterns come without MLflow's prefix.
Routes loggedModelRoutes(Services& services, const std::shared_ptr<MlflowRuns>& runs);

// The conditions of a filter such as "name = 'churn' AND run_id = 'x'". Throws on any but those of `fields`.
std::map<std::string, std::string> mlflowConditions(const std::string& filter, const Strings& fields);

} // namespace trainyard
