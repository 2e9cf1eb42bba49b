#include "base/error.h"
#include "workers/training/steps.h"

// Takes the place of train_trees.cpp where XGBoost is absent.
namespace trainyard {

void trainTrees(const WorkerJob&)
{
    throw badInput("This build has no XGBoost, so it cannot train trees.");
}

} // namespace trainyard
