#include "store/schemas.h"

namespace trainyard {

const char* registrySchema()
{
    return "";
}

} // namespace trainyard
