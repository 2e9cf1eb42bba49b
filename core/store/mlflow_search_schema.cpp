#include "store/schemas.h"

namespace trainyard {

const char* mlflowSearchSchema()
{
    return R"(
)";
}

} // namespace trainyard
