#include "workers/runtimes/runtime.h"

// Takes the place of xgboost.cpp where XGBoost is absent.
namespace trainyard {

std::unique_ptr<Runtime> loadXgboost(const ModelFiles&, const RuntimeSetup&)
{
    throw badInput("This build has no XGBoost, so it cannot run this model.");
}

} // namespace trainyard
