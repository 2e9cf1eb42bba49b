#pragma once

#include "workers/sql/duck.h"
#include "workers/tables/cells.h"
#include "workers/tables/reading_options.h"

namespace trainyard {

// One column of the rows that DuckDB is being given.
class ColumnChunk {
public:
    explicit ColumnChunk(duckdb_vector vector) : m_vector(vector), m_data(duckdb_vector_get_data(vector)) {}

    void setNull(std::size_t row) const;
    void setText(std::size_t row, std::string_view text) const;
    // `Value` must be the C++ type in which DuckDB stores the column.
    template <typename Value>
    void set(std::size_t row, Value value) const
    {
        static_cast<Value*>(m_data)[row] = value;
    }

private:
    duckdb_vector m_vector;
    void* m_data;
};

struct RowStream {
    Strings names;
    std::vector<ColumnType> types;
    std::size_t fileCount = 0;
    // Runs on a thread of its own, ahead of the writing.
    std::function<void(std::size_t file, const RowVisitor&)> read;
    // Gets a block of one file's rows, in order, and writes the same number of rows to the columns.
    std::function<void(std::size_t file, const RowBlock&, const std::vector<ColumnChunk>&)> convert;
};

// Streams the rows through DuckDB into a Parquet file, and returns their count.
std::int64_t writeRows(Duck& duck, const RowStream& stream, const std::string& path,
                       const Notations& notations);

} // namespace trainyard
