#include "pipeline/catalogs.h"

namespace trainyard {

std::vector<StepType> flowSteps()
{
    return {};
}

} // namespace trainyard
