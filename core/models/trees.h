#pragma once

#include "models/predictor.h"

namespace trainyard {

Scorer treesScorer(const ModelManifest& manifest, const fs::path& modelFolder, int threads);

} // namespace trainyard
