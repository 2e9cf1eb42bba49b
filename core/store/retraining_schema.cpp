#include "store/schemas.h"

namespace trainyard {

const char* retrainingSchema()
{
    return R"(
ALTER TABLE endpoints ADD COLUMN contract TEXT NOT NULL DEFAULT '';

-- `state` is waiting, running, promoted, withdrawn, expired or replaced.
CREATE TABLE rollouts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, endpoint TEXT NOT NULL, state TEXT NOT NULL, plan TEXT NOT NULL,
    started REAL NOT NULL, ended REAL NOT NULL, reason TEXT NOT NULL, evidence TEXT NOT NULL);
CREATE INDEX rollouts_by_endpoint ON rollouts (endpoint);
CREATE UNIQUE INDEX one_rollout ON rollouts (endpoint, state) WHERE ended = 0;

-- Models that were rolled back or withdrawn, and that no person has allowed since.
CREATE TABLE blocked_models (digest TEXT PRIMARY KEY, reason TEXT NOT NULL) WITHOUT ROWID;
INSERT OR IGNORE INTO blocked_models
    SELECT made.digest, printf('%s@%d was rolled back as %s', back.model, back.previous, back.alias)
    FROM model_history back JOIN model_history made
        ON made.model = back.model AND made.kind = 'registered' AND made.version = back.previous
    WHERE back.kind = 'rolled_back' AND NOT EXISTS (
        SELECT 1 FROM model_history later WHERE later.id > back.id AND later.model = back.model
            AND later.version = back.previous AND later.kind IN ('moved', 'rolled_back'));

-- A notice with a `key` is made once.
CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT, time REAL NOT NULL, kind TEXT NOT NULL, subject TEXT NOT NULL,
    text TEXT NOT NULL, key TEXT UNIQUE);
-- `delivered` is the last notice that it has been told of. A webhook's address is among the secrets.
CREATE TABLE notice_channels (
    name TEXT PRIMARY KEY, command TEXT NOT NULL, path TEXT NOT NULL, kinds TEXT NOT NULL,
    delivered INTEGER NOT NULL, problem TEXT NOT NULL) WITHOUT ROWID;

-- Those that have not been looked at for notices yet.
CREATE TABLE ended_runs (run TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TRIGGER log_ending AFTER UPDATE OF ended ON runs WHEN old.ended = 0 AND new.ended != 0 BEGIN
    INSERT OR IGNORE INTO ended_runs VALUES (new.id);
END;

-- The bytes that caused an event, until its run has them. The digest is empty if they were gone already.
CREATE TABLE event_files (
    firing INTEGER PRIMARY KEY REFERENCES firings (id) ON DELETE CASCADE, digest TEXT NOT NULL);
)";
}

} // namespace trainyard
