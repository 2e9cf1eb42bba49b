#include "api/route.h"

namespace trainyard {

Routes differenceRoutes(Engine& /*engine*/)
{
    return {};
}

} // namespace trainyard
