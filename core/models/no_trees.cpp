#include "models/steps.h"
#include "models/trees.h"

// Takes the place of trees.cpp where XGBoost is absent.
namespace trainyard {

constexpr auto kNoXgboost = "This build has no XGBoost, so it cannot train or run trees.";

void trainTrees(const WorkerJob&)
{
    throw badInput(kNoXgboost);
}

Scorer treesScorer(const ModelManifest&, const fs::path&, int)
{
    throw badInput(kNoXgboost);
}

} // namespace trainyard
