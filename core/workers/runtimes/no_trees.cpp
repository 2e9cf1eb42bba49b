#include "workers/runtimes/trees.h"

// Takes the place of trees.cpp where XGBoost is absent.
namespace trainyard {

Scorer treesScorer(const ModelManifest&, const fs::path&, int)
{
    throw badInput("This build has no XGBoost, so it cannot run trees.");
}

} // namespace trainyard
