#include "api/route.h"

namespace trainyard {

Routes comparisonRoutes(Engine& /*engine*/)
{
    return {};
}

} // namespace trainyard
