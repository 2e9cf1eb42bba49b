#pragma once

#include "workers/tables/cells.h"
#include "workers/tables/reading_options.h"

// The formats that table.read takes.
namespace trainyard {

// Returns the format's name as in the option `format`. It is detected from the content, because a file's name
// is not part of a cache key.
std::string formatOf(const JobInput& file, const WorkerJob& job);
// For any format but Parquet.
CellSource openCells(const JobInput& file, const std::string& format, const ReadingOptions& options);

CellSource openDelimited(const JobInput& file, const ReadingOptions& options);
CellSource openWorkbook(const JobInput& file, const WorkerJob& job);
CellSource openSqlite(const JobInput& file, const WorkerJob& job);
CellSource openJson(const JobInput& file, const WorkerJob& job);

// Writes the rows of all the folder's files as the step's table.
void readFolder(const JobInput& folder, const ReadingOptions& options);

} // namespace trainyard
