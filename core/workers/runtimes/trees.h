#pragma once

#include "workers/runtimes/predictor.h"

namespace trainyard {

Scorer treesScorer(const ModelManifest& manifest, const fs::path& modelFolder, int threads);

} // namespace trainyard
