#pragma once

#include "tables/duck.h"

// The sources whose columns have no reliable types. Each fills the table `cells` (see CellTable).
namespace trainyard {

struct CellSource {
    Strings names;
    // Where semicolons separate the values, 1.234 is as likely a thousand as one.
    bool semicolonSeparated = false;
};

CellSource loadDelimited(Duck& duck, const JobInput& file, const WorkerJob& job);
CellSource loadWorkbook(Duck& duck, const JobInput& file, const WorkerJob& job);
CellSource loadSqlite(Duck& duck, const JobInput& file, const WorkerJob& job);

// The query for a file's typed rows, whatever its format.
std::string selectFromFile(Duck& duck, const JobInput& file, const WorkerJob& job);
// Writes the rows of all the folder's files as the step's table.
void readFolder(const JobInput& folder, const WorkerJob& job);

} // namespace trainyard
