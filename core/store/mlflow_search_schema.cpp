#include "store/schemas.h"

namespace trainyard {

const char* mlflowSearchSchema()
{
    return R"(
ALTER TABLE experiments ADD COLUMN created REAL NOT NULL DEFAULT 0;
ALTER TABLE experiments ADD COLUMN updated REAL NOT NULL DEFAULT 0;
ALTER TABLE experiments ADD COLUMN tags TEXT NOT NULL DEFAULT '{}';
INSERT OR REPLACE INTO experiments (id, name) VALUES (0, 'Default');

-- Without a row, an outside run is in the experiment that is named like its pipeline, and any other in Default.
CREATE TABLE step_experiments (
    step INTEGER PRIMARY KEY REFERENCES steps (id),
    experiment INTEGER NOT NULL REFERENCES experiments (id));

CREATE TABLE logged_datasets (
    step INTEGER NOT NULL REFERENCES steps (id),
    name TEXT NOT NULL,
    digest TEXT NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (step, name, digest));
CREATE TRIGGER datasets_go_with_their_run AFTER UPDATE OF deleted ON runs WHEN NEW.deleted
    BEGIN DELETE FROM logged_datasets WHERE step IN (SELECT id FROM steps WHERE run = NEW.id); END;

-- imported_id is the id that the model had in an MLflow store.
CREATE TABLE logged_model_details (
    model INTEGER PRIMARY KEY REFERENCES logged_models (id) ON DELETE CASCADE,
    imported_id TEXT UNIQUE,
    created REAL NOT NULL,
    status TEXT NOT NULL,
    type TEXT NOT NULL,
    params TEXT NOT NULL,
    tags TEXT NOT NULL);

-- What the last import saw of a run, an experiment, a model or a version. `fields` has a hash of each of its texts.
CREATE TABLE mlflow_imports (subject TEXT PRIMARY KEY, stamp TEXT NOT NULL, fields TEXT NOT NULL);
)";
}

} // namespace trainyard
