#include "store/schemas.h"

namespace trainyard {

const char* mediaSchema()
{
    return R"(
-- The series was read from the log. A step has only such metrics, or none of them.
ALTER TABLE series ADD COLUMN printed INTEGER NOT NULL DEFAULT 0;
CREATE INDEX printed_series ON series (step) WHERE printed;

-- `at` is the training step. A small item is in `content`, and a large one is the artifact `digest`.
CREATE TABLE media (
    id INTEGER PRIMARY KEY,
    step INTEGER NOT NULL REFERENCES steps (id),
    attempt INTEGER NOT NULL,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    at INTEGER NOT NULL,
    time REAL NOT NULL,
    caption TEXT NOT NULL,
    digest TEXT NOT NULL,
    content BLOB NOT NULL);
CREATE INDEX media_by_name ON media (step, name, kind, at, attempt);
)";
}

} // namespace trainyard
