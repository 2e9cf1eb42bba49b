#pragma once

#include "client/imports.h"

namespace trainyard {

// Returns the MLflow stores that `given` is or directly holds: SQLite files, folders such as mlruns/, and the
// folder of one experiment.
std::vector<fs::path> mlflowStoresIn(const fs::path& given);

// Imports what is new in the store, and never changes it. `imported` gets each run and each registered model
// as it is done. An entry with neither an id nor `versions` has notes about the store as a whole.
void importMlflowStore(EngineClient& client, const fs::path& store,
                       const std::function<void(const ImportedRun&)>& imported);

} // namespace trainyard
