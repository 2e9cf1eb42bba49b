#pragma once

#include "client/engine_client.h"
#include "pipeline/submission.h"

namespace trainyard {

// Uploads the files of the trees that the engine lacks. Garbage collection spares the trees until the engine
// has answered a request that names `hold`. It blocks.
void uploadTrees(EngineClient& client, const std::vector<LocalTree>& trees, const std::string& hold = {});

} // namespace trainyard
