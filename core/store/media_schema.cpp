#include "store/schemas.h"

namespace trainyard {

const char* mediaSchema()
{
    return R"(
)";
}

} // namespace trainyard
