#pragma once

#include "store/mlflow_contents.h"

// MLflow's file store: mlruns/EXPERIMENT/RUN, and the registry in mlruns/models.
namespace trainyard {

bool isMlflowExperimentFolder(const fs::path& folder);
bool isMlflowFileStore(const fs::path& folder);

// Takes the store's folder, or one experiment's. What cannot be read is noted among the faults.
MlflowContents readMlflowFileStore(const fs::path& folder);

} // namespace trainyard
