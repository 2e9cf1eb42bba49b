#pragma once

#include "client/engine_client.h"
#include "pipeline/submission.h"

namespace trainyard {

// Uploads what the engine lacks of the trees. No collection takes any of it until a request that names `hold`
// has been answered. It blocks.
void uploadTrees(EngineClient& client, const std::vector<LocalTree>& trees, const std::string& hold = {});

} // namespace trainyard
