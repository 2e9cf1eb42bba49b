#include "store/schemas.h"

namespace trainyard {

const char* studySchema()
{
    return R"(
-- Studies with one key differ only in how many trials they make, and how many at a time.
CREATE TABLE studies (
    step INTEGER PRIMARY KEY REFERENCES steps (id),
    key TEXT NOT NULL,
    tuning TEXT NOT NULL);
CREATE INDEX studies_by_key ON studies (key);

-- `step` is the instance that runs the trial, once it has started. One that was stopped may be an earlier run's.
CREATE TABLE trials (
    study INTEGER NOT NULL REFERENCES studies (step),
    number INTEGER NOT NULL,
    parameters TEXT NOT NULL,
    outcome TEXT NOT NULL,
    reason TEXT NOT NULL,
    step INTEGER REFERENCES steps (id),
    value REAL,
    reports INTEGER NOT NULL,
    lows TEXT NOT NULL,
    PRIMARY KEY (study, number)) WITHOUT ROWID;
)";
}

} // namespace trainyard
