#pragma once

#include "protocol/worker_job.h"
#include "workers/tables/cells.h"

namespace trainyard {

struct NumberedRow {
    std::int64_t number = 0;
    Strings cells;

    bool startsWithHash() const { return !cells.empty() && cells[0].starts_with('#'); }
};

// Enough to judge a file by.
std::vector<NumberedRow> firstRows(const RowSource& source);
// The commonest number of cells, the larger on a tie, and how many rows have it. Comments do not count.
std::pair<std::size_t, std::size_t> commonestWidth(const std::vector<NumberedRow>& rows);

// The row that names the columns. For a table without one, it has empty names and the number of the row
// above.
NumberedRow guessHeader(const std::vector<NumberedRow>& rows);

// Finds the table among the rows of a delimited file or a sheet, following the job's options.
CellSource findTable(const RowSource& source, const WorkerJob& job, bool rowsMayEndEarly);

} // namespace trainyard
