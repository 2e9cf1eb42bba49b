#pragma once

#include "workers/sql/duck.h"
#include "workers/tables/cells.h"
#include "workers/tables/reading_options.h"

#include <numeric>

namespace trainyard {

// Errors about several files, each of which starts with its file's name.
class BadFiles : public Error {
public:
    explicit BadFiles(std::vector<Error> faults) : Error(faults.at(0)), m_faults(std::move(faults)) {}
    const std::vector<Error>& faults() const { return m_faults; }

private:
    std::vector<Error> m_faults;
};

struct TypedRows {
    std::vector<std::int64_t> byFile;
    Notations notations;
    Json typing; // what was inferred from the values, so that further files can be read consistently

    std::int64_t total() const { return std::reduce(byFile.begin(), byFile.end()); }
};

// Writes the rows of files that have the same columns as one Parquet file. A
// column's type follows from all of its values, and its notation from those in each file. Where the values
// allow two readings, or a few do not fit the rest, the error names the row and the option that settles it.
TypedRows writeTyped(Duck& duck, const std::vector<CellSource>& files, const ReadingOptions& options,
                     const std::string& path, const Json& earlierTyping = {});

// Writes every column as text.
void writeAsWritten(Duck& duck, const CellSource& file, const std::string& path);

// Puts the file's name in front of an error that `work` throws.
void aboutFile(const std::string& label, const std::function<void()>& work);

} // namespace trainyard
