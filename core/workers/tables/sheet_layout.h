#pragma once

#include "protocol/worker_job.h"
#include "workers/tables/cells.h"

namespace trainyard {

struct NumberedRow {
    std::int64_t number = 0;
    Strings cells;

    bool startsWithHash() const { return !cells.empty() && cells[0].starts_with('#'); }
};

// Returns enough of the first rows to guess the file's layout.
std::vector<NumberedRow> firstRows(const RowSource& source);
// The commonest number of cells, the larger on a tie, and how many rows have it. Comments do not count.
std::pair<std::size_t, std::size_t> commonestWidth(const std::vector<NumberedRow>& rows);

// Returns the row that names the columns. If there is none, the result has empty names and the number of the
// row above the table.
NumberedRow guessHeader(const std::vector<NumberedRow>& rows);

// Finds the table among the rows of a delimited file or a sheet, following the job's options.
CellSource findTable(const RowSource& source, const WorkerJob& job, bool rowsMayEndEarly);

} // namespace trainyard
