#pragma once

#include "client/engine_client.h"
#include "contract/step_files.h"

namespace trainyard {

// Copies these files of a step into `folder`, under their own relative paths. It blocks.
void copyStepFiles(EngineClient& client, const api::StepRef& step, std::vector<api::StepFile> files,
                   const fs::path& folder);

} // namespace trainyard
