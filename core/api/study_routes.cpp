#include "api/route.h"

namespace trainyard {

Routes studyRoutes(Engine& /*engine*/)
{
    return {};
}

} // namespace trainyard
