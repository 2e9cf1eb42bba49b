#include "pipeline/catalogs.h"

namespace trainyard {

std::vector<StepType> componentSteps()
{
    return {};
}

} // namespace trainyard
