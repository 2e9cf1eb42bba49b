#pragma once

#include "client/engine_client.h"

namespace trainyard {

struct ImportedRun {
    std::string id;
    std::string name;
    bool new_ = false;
    std::int64_t points = 0;            // the number of new points
    api::IfSet<std::int64_t> abandoned; // known only if a file was sent
    Strings faults;
    api::IfSet<std::int64_t> versions; // only for a registered model: its new versions
};

// Makes a run of each folder below `folder` that holds TensorBoard event files, and of each run of W&B's
// or MLflow's. Importing it again adds only what is new. `imported` gets each run as it is done. An entry
// without an id is no run.
std::vector<ImportedRun> importFolder(EngineClient& client, const fs::path& folder,
                                      const std::function<void(const ImportedRun&)>& imported = {});

} // namespace trainyard
