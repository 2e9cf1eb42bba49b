#pragma once

#include "base/text.h"
#include "model_format/derivations.h"
#include "protocol/worker_job.h"

#include <memory>
#include <variant>

namespace arrow {
class RecordBatch;
}

namespace trainyard {

using Numbers = std::vector<double>;                    // NaN is missing
using Labels = std::vector<std::optional<std::string>>; // nullopt is missing

struct TableColumn {
    std::string name;
    // integer, number, boolean, date, timestamp or text, as table.read calls them; bytes; or empty.
    std::string type;
};

// Some rows of a table. Columns are found by name, whatever its letter case.
class RowBatch {
public:
    RowBatch(std::shared_ptr<arrow::RecordBatch> batch, JobInput table);

    const std::string& label() const { return m_table.label; }
    fs::path table() const { return m_table.path; }
    std::size_t size() const;
    std::vector<TableColumn> columns() const;
    std::optional<TableColumn> findColumn(const std::string& name) const;
    // Throws an error that says who wanted the column.
    TableColumn requireColumn(const std::string& name, std::string_view wantedBy) const;
    // Booleans are 0 and 1; dates and timestamps are days since 1970.
    Numbers numbers(const std::string& name) const;
    Labels labels(const std::string& name) const;
    // Reads a column of bytes. The views are valid as long as this batch, and a missing value is empty.
    std::vector<std::string_view> bytes(const std::string& name) const;
    RowBatch subset(const std::vector<std::int64_t>& places) const;

private:
    friend class ParquetWriter;
    int indexOf(const std::string& name) const;

    std::shared_ptr<arrow::RecordBatch> m_batch;
    JobInput m_table;
    mutable std::map<std::string, int> m_places; // by lower-case name; filled when an exact lookup fails
};

// Returns a batch with all the columns and no rows.
RowBatch readHeader(const JobInput& table);
Notations readNotations(const JobInput& table);
Derivations readDerivations(const JobInput& table);
// Returns every row or, if the table is too large, a random sample that is the same each time.
RowBatch readSample(const JobInput& table);
// Returns the rows with these numbers, which must be in ascending order.
RowBatch readRows(const JobInput& table, const std::vector<std::int64_t>& numbers);
// Reads in constant memory. An empty table gives one empty batch. If `only` names a column, the others may be
// absent.
void forEachBatch(const JobInput& table, const std::function<void(const RowBatch&)>& visit,
                  const std::string& only = {});

struct Blobs {
    Strings values;
};

struct OutputColumn {
    std::string name;
    std::variant<Numbers, Strings, Labels, Blobs, std::vector<std::int64_t>> values;
};

class ParquetWriter {
public:
    explicit ParquetWriter(std::string path, Notations notations = {});
    ~ParquetWriter();

    // Every call must pass the same columns. The columns of `rows` that `kept` names come first, unchanged.
    void append(const std::vector<OutputColumn>& columns, const RowBatch* rows = nullptr,
                const Strings& kept = {});
    void close();

private:
    struct Sink;
    std::string m_path;
    Notations m_notations;
    std::unique_ptr<Sink> m_sink;
};

} // namespace trainyard
