#include "workers/runtimes/runtime.h"

// Takes the place of lightgbm.cpp where LightGBM is absent.
namespace trainyard {

std::unique_ptr<Runtime> loadLightgbm(const ModelFiles&, const RuntimeSetup&)
{
    throw badInput("This build has no LightGBM, so it cannot run this model.");
}

} // namespace trainyard
