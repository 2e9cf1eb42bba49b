#include "store/schemas.h"

namespace trainyard {

const char* projectSchema()
{
    return R"(
ALTER TABLE runs ADD COLUMN project TEXT NOT NULL DEFAULT '';

-- An earlier run's project is the folder of its file. Trimming all characters but / leaves a path's folder.
UPDATE runs SET project = rtrim(rtrim(file, replace(file, '/', '')), '/') WHERE source = 'pipeline';
UPDATE runs SET project = substr(project, length(rtrim(project, replace(project, '/', ''))) + 1);

CREATE TABLE board_revisions (
    name TEXT NOT NULL,
    revision INTEGER NOT NULL,
    saved REAL NOT NULL,
    author TEXT NOT NULL,
    layout TEXT NOT NULL,
    PRIMARY KEY (name, revision));
)";
}

} // namespace trainyard
