#pragma once

#include "store/artifact_store.h"
#include "store/registry.h"

namespace trainyard {

// Why no automatic step may give the holder's alias to the model; empty if one may. `evaluation` is the
// digest of the model's, or empty.
std::string aliasObstacle(const ArtifactStore& artifacts, const std::string& model,
                          const std::string& evaluation, const ModelVersion& holder);

} // namespace trainyard
