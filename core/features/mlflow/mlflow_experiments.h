#pragma once

#include "features/mlflow/mlflow_runs.h"

namespace trainyard {

// Throws unless an experiment can have this name.
void checkExperimentName(const std::string& name);
// The project of the runs in the experiment of that name.
std::string projectOfExperiment(const std::string& name);

// These patterns come without MLflow's prefix.
Routes experimentRoutes(Storage& storage, RunSecrets& secrets, const std::shared_ptr<MlflowRuns>& runs);

} // namespace trainyard
