#pragma once

#include "client/imports.h"

namespace trainyard {

// Imports the runs of these run-ID.wandb files, which are sorted. Neighbouring folders with one id are the
// parts of a resumed run.
void importWandbFiles(EngineClient& client, const std::vector<fs::path>& files,
                      const std::function<void(const ImportedRun&)>& imported);

} // namespace trainyard
