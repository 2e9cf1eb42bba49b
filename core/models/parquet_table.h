#pragma once

#include "base/text.h"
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
    // integer, number, boolean, date, timestamp or text, as table.read calls them; empty for any other.
    std::string type;
};

// Some rows of a table. Columns are found by name, whatever its letter case.
class RowBatch {
public:
    RowBatch(std::shared_ptr<arrow::RecordBatch> batch, std::string label);

    std::size_t size() const;
    std::vector<TableColumn> columns() const;
    std::optional<TableColumn> findColumn(const std::string& name) const;
    // Throws an error that says who wanted the column.
    TableColumn requireColumn(const std::string& name, std::string_view wantedBy) const;
    // Booleans are 0 and 1; dates and timestamps are days since 1970.
    Numbers numbers(const std::string& name) const;
    Labels labels(const std::string& name) const;

private:
    int indexOf(const std::string& name) const;

    std::shared_ptr<arrow::RecordBatch> m_batch;
    std::string m_label;
};

RowBatch readAllRows(const JobInput& table);
// In constant memory. An empty table gives one empty batch.
void forEachBatch(const JobInput& table, const std::function<void(const RowBatch&)>& visit);

struct OutputColumn {
    std::string name;
    std::variant<Numbers, Strings, std::vector<std::int64_t>> values;
};

class ParquetWriter {
public:
    explicit ParquetWriter(std::string path);
    ~ParquetWriter();

    // Every call must give the same columns.
    void append(const std::vector<OutputColumn>& columns);
    void close();

private:
    struct Sink;
    std::string m_path;
    std::unique_ptr<Sink> m_sink;
};

} // namespace trainyard
