#include "store/schemas.h"

namespace trainyard {

const char* steeringSchema()
{
    return R"(
ALTER TABLE runs ADD COLUMN pausing INTEGER NOT NULL DEFAULT 0;
-- The seconds in which none of its steps ran, because it was queued or paused, before `waiting_since`.
ALTER TABLE runs ADD COLUMN waited REAL NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN waiting_since REAL NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN fork_of TEXT NOT NULL DEFAULT '';
)";
}

} // namespace trainyard
