#include "store/schemas.h"

namespace trainyard {

const char* triggerSchema()
{
    return R"(
CREATE TABLE triggers (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    definition TEXT NOT NULL,
    cursor TEXT NOT NULL,
    paused INTEGER NOT NULL,
    pause_reason TEXT NOT NULL,
    secret_digest TEXT NOT NULL,
    created REAL NOT NULL) WITHOUT ROWID;

-- `run` exists in runs only once the firing has started.
CREATE TABLE firings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    owner TEXT NOT NULL REFERENCES triggers (id),
    key TEXT NOT NULL,
    event TEXT NOT NULL,
    event_values TEXT NOT NULL,
    state TEXT NOT NULL,
    reason TEXT NOT NULL,
    run TEXT NOT NULL UNIQUE,
    time REAL NOT NULL,
    by_hand INTEGER NOT NULL,
    chain TEXT NOT NULL,
    suspects TEXT NOT NULL,
    UNIQUE (owner, key));
CREATE INDEX firings_by_owner ON firings (owner);
CREATE INDEX firings_by_state ON firings (owner, state);

-- What was there before its trigger, such as a folder's files.
CREATE TABLE ignored_events (
    owner TEXT NOT NULL REFERENCES triggers (id),
    key TEXT NOT NULL,
    PRIMARY KEY (owner, key)) WITHOUT ROWID;

-- Runs end in another order than they start, so a cursor needs this log.
CREATE TABLE successes (id INTEGER PRIMARY KEY AUTOINCREMENT, run TEXT NOT NULL);
CREATE TRIGGER log_success AFTER UPDATE OF state ON runs
WHEN new.state = 'succeeded' AND old.state != 'succeeded' AND new.source = 'pipeline'
BEGIN
    INSERT INTO successes (run) VALUES (new.id);
END;
)";
}

} // namespace trainyard
