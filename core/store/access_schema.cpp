#include "store/schemas.h"

namespace trainyard {

const char* accessSchema()
{
    return R"(
CREATE TABLE targets (name TEXT PRIMARY KEY, kind TEXT NOT NULL, settings TEXT NOT NULL, drained INTEGER NOT NULL);

-- Only a token's digest is kept.
CREATE TABLE tokens (name TEXT PRIMARY KEY, role INTEGER NOT NULL, digest TEXT NOT NULL UNIQUE, created REAL NOT NULL);

CREATE TABLE protected_aliases (model TEXT NOT NULL, alias TEXT NOT NULL, PRIMARY KEY (model, alias)) WITHOUT ROWID;

-- A run without a row is the owner's. `parent` is the run whose step opened it through MLflow.
CREATE TABLE run_rights (
    run TEXT PRIMARY KEY,
    author TEXT NOT NULL,
    may_promote INTEGER NOT NULL,
    parent TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE audit (
    id INTEGER PRIMARY KEY,
    time REAL NOT NULL,
    caller TEXT NOT NULL,
    role TEXT NOT NULL,
    method TEXT NOT NULL,
    path TEXT NOT NULL,
    status INTEGER NOT NULL);
)";
}

} // namespace trainyard
