#include "store/schemas.h"

namespace trainyard {

const char* registrySchema()
{
    return R"(
-- A deleted model keeps its row, so that its versions' numbers are not given again.
CREATE TABLE models (
    name TEXT PRIMARY KEY,
    last_version INTEGER NOT NULL,
    created REAL NOT NULL,
    description TEXT NOT NULL DEFAULT '',
    labels TEXT NOT NULL DEFAULT '{}',
    deleted INTEGER NOT NULL DEFAULT 0) WITHOUT ROWID;
INSERT INTO models (name, last_version, created)
    SELECT model, max(version), min(created) FROM model_versions GROUP BY model;

ALTER TABLE model_versions ADD COLUMN description TEXT NOT NULL DEFAULT '';
ALTER TABLE model_versions ADD COLUMN labels TEXT NOT NULL DEFAULT '{}';
ALTER TABLE model_versions ADD COLUMN author TEXT NOT NULL DEFAULT '';
ALTER TABLE model_versions ADD COLUMN origin TEXT NOT NULL DEFAULT '{"kind":"step"}';
CREATE INDEX versions_in_order ON model_versions (model, version DESC);
CREATE INDEX versions_by_digest ON model_versions (digest);
CREATE INDEX aliases_by_version ON aliases (model, version);

CREATE TABLE evaluations (
    id INTEGER PRIMARY KEY,
    model TEXT NOT NULL,
    version INTEGER NOT NULL,
    digest TEXT NOT NULL,
    table_digest TEXT NOT NULL,
    metrics TEXT NOT NULL,
    step INTEGER REFERENCES steps (id),
    created REAL NOT NULL,
    UNIQUE (model, version, digest),
    FOREIGN KEY (model, version) REFERENCES model_versions (model, version) ON DELETE CASCADE);
INSERT INTO evaluations (model, version, digest, table_digest, metrics, step, created)
    SELECT model, version, evaluation,
        coalesce((SELECT json_extract(nullif(key_parts, ''), '$.inputs.table')
                  FROM artifacts JOIN steps ON steps.id = artifacts.step
                  WHERE artifacts.digest = v.evaluation AND uses = 'model.evaluate'), ''),
        metrics, step, created
    FROM model_versions v WHERE evaluation != '';

-- The data, code and artifacts behind each version. `made_from` is 0 for what only its evaluation used.
CREATE TABLE version_sources (
    model TEXT NOT NULL,
    version INTEGER NOT NULL,
    digest TEXT NOT NULL,
    made_from INTEGER NOT NULL,
    PRIMARY KEY (model, version, digest),
    FOREIGN KEY (model, version) REFERENCES model_versions (model, version) ON DELETE CASCADE) WITHOUT ROWID;
CREATE INDEX versions_by_source ON version_sources (digest);
WITH RECURSIVE behind (model, version, step, made_from) AS (
    SELECT model, version, step, NULL FROM model_versions WHERE step IS NOT NULL
    UNION
    SELECT model, version, source.id, coalesce(made_from, link.key = 'model')
    FROM behind JOIN steps own ON own.id = behind.step, json_each(nullif(own.links, '')) link
    JOIN steps source ON source.run = own.run AND source.name = substr(link.value, 1, instr(link.value, '.') - 1))
INSERT INTO version_sources
    SELECT model, version, substr(part.value, 1, 64), max(coalesce(made_from, part.key = 'model'))
    FROM behind JOIN steps ON steps.id = behind.step, json_tree(nullif(key_parts, '')) part
    WHERE part.path IN ('$.inputs', '$.files', '$.code') GROUP BY 1, 2, 3;

-- All that has happened to a model. alias_moves goes on as the feed of moves and rollbacks alone.
CREATE TABLE model_history (
    id INTEGER PRIMARY KEY,
    model TEXT NOT NULL,
    kind TEXT NOT NULL,
    alias TEXT NOT NULL,
    version INTEGER NOT NULL,
    previous INTEGER NOT NULL,
    digest TEXT NOT NULL,
    step INTEGER REFERENCES steps (id),
    time REAL NOT NULL,
    author TEXT NOT NULL DEFAULT '',
    note TEXT NOT NULL DEFAULT '',
    evidence TEXT NOT NULL DEFAULT '');
CREATE INDEX history_by_model ON model_history (model);
CREATE INDEX history_by_alias ON model_history (model, alias);
CREATE INDEX history_by_step ON model_history (step) WHERE step IS NOT NULL;
INSERT INTO model_history (model, kind, alias, version, previous, digest, step, time)
    SELECT model, kind, alias, version, previous, digest, step, time FROM (
        SELECT model, 'registered' AS kind, '' AS alias, version, 0 AS previous, digest, step, created AS time,
            created AS place, 0 AS id
        FROM model_versions
        UNION ALL
        SELECT model, 'moved', alias, version, lag(version, 1, 0) OVER (PARTITION BY model, alias ORDER BY id), '',
            step, time, max(time) OVER (ORDER BY id), id
        FROM alias_moves)
    ORDER BY place, id;
CREATE TRIGGER history_is_not_changed BEFORE UPDATE ON model_history
    BEGIN SELECT raise(ABORT, 'the history of a model can only be added to'); END;
CREATE TRIGGER history_is_not_deleted BEFORE DELETE ON model_history
    BEGIN SELECT raise(ABORT, 'the history of a model can only be added to'); END;
)";
}

} // namespace trainyard
