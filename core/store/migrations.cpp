#include "store/migrations.h"

#include "store/schemas.h"

namespace trainyard {
namespace {

constexpr auto kFirstSchema = R"(
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE runs (
    sequence INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    pipeline TEXT NOT NULL,
    file TEXT NOT NULL,
    params TEXT NOT NULL,
    retry_of TEXT NOT NULL,
    state TEXT NOT NULL,
    reason TEXT NOT NULL,
    cancelling INTEGER NOT NULL,
    started REAL NOT NULL,
    ended REAL NOT NULL);
CREATE INDEX unfinished_runs ON runs (sequence) WHERE ended = 0;

-- Apart from runs, because it is large and a run need not come from a pipeline.
CREATE TABLE submissions (run TEXT PRIMARY KEY REFERENCES runs (id), json TEXT NOT NULL);

-- One row for each instance of a step. A cached one names the instance that did the work as its origin.
CREATE TABLE steps (
    id INTEGER PRIMARY KEY,
    run TEXT NOT NULL REFERENCES runs (id),
    pipeline TEXT NOT NULL,
    name TEXT NOT NULL,
    position INTEGER NOT NULL,
    uses TEXT NOT NULL,
    workers INTEGER NOT NULL,
    links TEXT NOT NULL,
    state TEXT NOT NULL,
    reason TEXT NOT NULL DEFAULT '',
    attempts INTEGER NOT NULL DEFAULT 0,
    origin INTEGER REFERENCES steps (id),
    progress REAL,
    started REAL NOT NULL DEFAULT 0,
    ended REAL NOT NULL DEFAULT 0,
    key_parts TEXT NOT NULL DEFAULT '',
    outputs TEXT NOT NULL DEFAULT '',
    remarks TEXT NOT NULL DEFAULT '',
    UNIQUE (run, name));
CREATE INDEX steps_by_name ON steps (pipeline, name);

CREATE TABLE attempts (
    step INTEGER NOT NULL REFERENCES steps (id),
    number INTEGER NOT NULL,
    rendezvous_port INTEGER NOT NULL,
    state TEXT NOT NULL,
    reason TEXT NOT NULL,
    started REAL NOT NULL,
    ended REAL NOT NULL,
    PRIMARY KEY (step, number)) WITHOUT ROWID;

CREATE TABLE cache (key TEXT PRIMARY KEY, step INTEGER NOT NULL REFERENCES steps (id)) WITHOUT ROWID;

CREATE TABLE artifacts (
    digest TEXT NOT NULL,
    step INTEGER NOT NULL REFERENCES steps (id),
    PRIMARY KEY (digest, step)) WITHOUT ROWID;

-- How much of each process's metrics file has been stored.
CREATE TABLE metric_cursors (
    step INTEGER NOT NULL REFERENCES steps (id),
    attempt INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    PRIMARY KEY (step, attempt, rank)) WITHOUT ROWID;

CREATE TABLE series (
    id INTEGER PRIMARY KEY,
    step INTEGER NOT NULL REFERENCES steps (id),
    attempt INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    name TEXT NOT NULL,
    count INTEGER NOT NULL,
    last_step INTEGER NOT NULL,
    last_value REAL,
    UNIQUE (step, attempt, rank, name));

-- Each point is 24 little-endian bytes: an integer step, then time and value as doubles.
CREATE TABLE chunks (
    series INTEGER NOT NULL REFERENCES series (id),
    number INTEGER NOT NULL,
    least_step INTEGER NOT NULL,
    greatest_step INTEGER NOT NULL,
    least REAL,
    greatest REAL,
    nan_count INTEGER NOT NULL,
    points BLOB NOT NULL,
    UNIQUE (series, number));

CREATE TABLE model_versions (
    model TEXT NOT NULL,
    version INTEGER NOT NULL,
    digest TEXT NOT NULL,
    evaluation TEXT NOT NULL,
    metrics TEXT NOT NULL,
    step INTEGER REFERENCES steps (id),
    created REAL NOT NULL,
    PRIMARY KEY (model, version),
    UNIQUE (model, digest));

CREATE TABLE aliases (
    model TEXT NOT NULL,
    alias TEXT NOT NULL,
    version INTEGER NOT NULL,
    PRIMARY KEY (model, alias),
    FOREIGN KEY (model, version) REFERENCES model_versions (model, version)) WITHOUT ROWID;

CREATE TABLE alias_moves (
    id INTEGER PRIMARY KEY,
    model TEXT NOT NULL,
    alias TEXT NOT NULL,
    version INTEGER NOT NULL,
    step INTEGER REFERENCES steps (id),
    time REAL NOT NULL);
)";

constexpr auto kTrackingSchema = R"(
-- source is pipeline, mlflow or tensorboard. A deleted run keeps its rows, for lineage and cached steps.
ALTER TABLE runs ADD COLUMN source TEXT NOT NULL DEFAULT 'pipeline';
ALTER TABLE runs ADD COLUMN name TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN note TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN tags TEXT NOT NULL DEFAULT '{}';
ALTER TABLE runs ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0;
CREATE INDEX steps_by_origin ON steps (origin) WHERE origin IS NOT NULL;

-- How much of each file has been stored. The metrics file has the empty name.
CREATE TABLE file_cursors (
    step INTEGER NOT NULL REFERENCES steps (id),
    attempt INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    file TEXT NOT NULL,
    bytes INTEGER NOT NULL,
    PRIMARY KEY (step, attempt, rank, file)) WITHOUT ROWID;
INSERT INTO file_cursors SELECT step, attempt, rank, '', bytes FROM metric_cursors;
DROP TABLE metric_cursors;

ALTER TABLE series ADD COLUMN unordered INTEGER NOT NULL DEFAULT 0;
CREATE INDEX series_by_name ON series (step, name, rank);

-- These take over from chunks, whose points MetricStore::adoptChunks() moves. `first` counts the series' earlier
-- points. `points` holds MetricPoints, and `summary` their Extent; a short block has none.
CREATE TABLE blocks (
    series INTEGER NOT NULL REFERENCES series (id),
    first INTEGER NOT NULL,
    summary BLOB NOT NULL,
    points BLOB NOT NULL);
CREATE INDEX block_summaries ON blocks (series, first, summary);

-- After `position` points, the series went back to `step`.
CREATE TABLE resumes (
    series INTEGER NOT NULL REFERENCES series (id),
    position INTEGER NOT NULL,
    step INTEGER NOT NULL,
    time REAL NOT NULL,
    PRIMARY KEY (series, position)) WITHOUT ROWID;

CREATE TABLE logged_params (
    step INTEGER NOT NULL REFERENCES steps (id),
    name TEXT NOT NULL,
    attempt INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (step, name, attempt, rank)) WITHOUT ROWID;

CREATE TABLE logged_files (
    step INTEGER NOT NULL REFERENCES steps (id),
    path TEXT NOT NULL,
    digest TEXT NOT NULL,
    size INTEGER NOT NULL,
    PRIMARY KEY (step, path)) WITHOUT ROWID;

CREATE TABLE experiments (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);

-- The process behind an unfinished run that logs from outside; pid is 0 when it could not be found.
CREATE TABLE reporters (
    run TEXT PRIMARY KEY REFERENCES runs (id),
    pid INTEGER NOT NULL,
    identity TEXT NOT NULL,
    heard REAL NOT NULL) WITHOUT ROWID;

CREATE TABLE alerts (
    step INTEGER NOT NULL REFERENCES steps (id),
    attempt INTEGER NOT NULL,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    time REAL NOT NULL,
    PRIMARY KEY (step, attempt, kind)) WITHOUT ROWID;

CREATE TABLE gpu_use (
    step INTEGER NOT NULL REFERENCES steps (id),
    attempt INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    uuid TEXT NOT NULL,
    host TEXT NOT NULL,
    number INTEGER NOT NULL,
    model TEXT NOT NULL,
    seconds REAL NOT NULL,
    joules REAL,
    PRIMARY KEY (step, attempt, rank, uuid)) WITHOUT ROWID;

-- A slot is five minutes, counted from the Unix epoch.
CREATE TABLE host_slots (
    host TEXT NOT NULL,
    slot INTEGER NOT NULL,
    name TEXT NOT NULL,
    count INTEGER NOT NULL,
    sum REAL NOT NULL,
    least REAL NOT NULL,
    greatest REAL NOT NULL,
    PRIMARY KEY (host, slot, name)) WITHOUT ROWID;
)";

constexpr auto kGroupsSchema = R"(
ALTER TABLE steps ADD COLUMN roles TEXT NOT NULL DEFAULT '';
ALTER TABLE attempts ADD COLUMN placement TEXT NOT NULL DEFAULT '';
)";

constexpr auto kPositiveClassSchema = R"(
ALTER TABLE evaluations ADD COLUMN positive TEXT NOT NULL DEFAULT '';
CREATE INDEX evaluations_by_table ON evaluations (table_digest);
)";

constexpr auto kThresholdSchema = R"(
ALTER TABLE model_versions ADD COLUMN threshold TEXT NOT NULL DEFAULT 'null';
)";

std::size_t schemaVersion(Database& database)
{
    auto stored = database.query("PRAGMA user_version");
    stored.next();
    return static_cast<std::size_t>(stored.integer(0));
}

} // namespace

const Strings& schemaMigrations()
{
    static const Strings scripts = {
        kFirstSchema,         kTrackingSchema,    kGroupsSchema,    registrySchema(), studySchema(),
        triggerSchema(),      accessSchema(),     endpointSchema(), listingSchema(),  loggedModelSchema(),
        kPositiveClassSchema, retrainingSchema(), projectSchema(),  steeringSchema(), mediaSchema(),
        mlflowSearchSchema(), kThresholdSchema,   cloudSchema()};
    return scripts;
}

void migrate(Database& database, const Strings& scripts)
{
    std::size_t version = schemaVersion(database);
    if (version > scripts.size()) {
        throw badInput(
            phrase("The workspace was written by a newer Trainyard (format %1; this one reads up to %2). "
                   "It has not been changed.",
                   version, scripts.size()));
    }
    database.executeScript("PRAGMA journal_mode = WAL");
    for (; version < scripts.size(); ++version) {
        database.transaction([&] {
            database.executeScript(scripts[version]);
            database.executeScript(phrase("PRAGMA user_version = %1", version + 1));
        });
    }
}

} // namespace trainyard
