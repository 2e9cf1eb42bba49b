#include "store/migrations.h"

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

std::size_t schemaVersion(Database& database)
{
    auto stored = database.query("PRAGMA user_version");
    stored.next();
    return static_cast<std::size_t>(stored.integer(0));
}

} // namespace

const Strings& schemaMigrations()
{
    static const Strings scripts = {kFirstSchema};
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
