#include "workers/auto/fitting.h"

namespace trainyard {

Fit fitTrees(const FitTask& /*task*/)
{
    throw badInput("This worker was built without LightGBM, which train.auto needs.");
}

} // namespace trainyard
