#include "api/route.h"

namespace trainyard {

Routes triggerRoutes(Engine& /*engine*/)
{
    return {};
}

} // namespace trainyard
