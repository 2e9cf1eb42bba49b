#include "store/schemas.h"

namespace trainyard {

const char* loggedModelSchema()
{
    return R"(
CREATE TABLE logged_models (
    id INTEGER PRIMARY KEY,
    step INTEGER NOT NULL REFERENCES steps (id),
    name TEXT NOT NULL,
    folder TEXT NOT NULL,
    reported_until REAL NOT NULL,
    earlier_metrics TEXT NOT NULL,
    metrics TEXT NOT NULL,
    registered INTEGER NOT NULL);
CREATE INDEX logged_models_by_step ON logged_models (step);
)";
}

} // namespace trainyard
