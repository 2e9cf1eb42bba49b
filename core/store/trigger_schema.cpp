#include "store/schemas.h"

namespace trainyard {

const char* triggerSchema()
{
    return "";
}

} // namespace trainyard
