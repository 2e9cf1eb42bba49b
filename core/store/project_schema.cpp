#include "store/schemas.h"

namespace trainyard {

const char* projectSchema()
{
    return R"(
ALTER TABLE runs ADD COLUMN project TEXT NOT NULL DEFAULT '';
)";
}

} // namespace trainyard
