#include "store/schemas.h"

namespace trainyard {

const char* steeringSchema()
{
    return R"(
)";
}

} // namespace trainyard
