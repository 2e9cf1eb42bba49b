#pragma once

#include "store/artifact_store.h"
#include "store/registry.h"

namespace trainyard {

// Returns why a step may not move the holder's alias to the model, or an empty text if it may. `model` is a
// digest, and `evaluation` is the digest of that model's evaluation or empty.
std::string aliasObstacle(const ArtifactStore& artifacts, const std::string& model,
                          const std::string& evaluation, const ModelVersion& holder);

} // namespace trainyard
