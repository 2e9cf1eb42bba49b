#include "store/schemas.h"

namespace trainyard {

const char* studySchema()
{
    return "";
}

} // namespace trainyard
