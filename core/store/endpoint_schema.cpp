#include "store/schemas.h"

namespace trainyard {

const char* endpointSchema()
{
    return R"(
-- `traffic` is [{model, percent}], by the references that the user gave. `alerting` lists what the last check found.
CREATE TABLE endpoints (
    name TEXT PRIMARY KEY,
    traffic TEXT NOT NULL,
    settings TEXT NOT NULL,
    token TEXT NOT NULL,
    alerting TEXT NOT NULL DEFAULT '[]');

CREATE TABLE endpoint_alerts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    endpoint TEXT NOT NULL,
    time REAL NOT NULL,
    model TEXT NOT NULL,
    text TEXT NOT NULL);
)";
}

} // namespace trainyard
