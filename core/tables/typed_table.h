#pragma once

#include "tables/cells.h"
#include "tables/duck.h"
#include "tables/reading_options.h"

namespace trainyard {

// Writes the rows of files that have the same columns as one Parquet file, and returns their count. A
// column's type follows from all of its values, and its notation from those in each file. Where the values
// allow two readings, or a few do not fit the rest, the error names the row and the option that settles it.
std::int64_t writeTyped(Duck& duck, const std::vector<CellSource>& files, const ReadingOptions& options,
                        const std::string& path);

// With every column as text.
void writeAsWritten(Duck& duck, const CellSource& file, const std::string& path);

// Puts the file's name in front of an error that `work` throws.
void aboutFile(const std::string& label, const std::function<void()>& work);

} // namespace trainyard
