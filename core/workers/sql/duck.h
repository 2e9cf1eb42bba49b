#pragma once

#include "base/text.h"
#include "model_format/derivations.h"
#include "protocol/worker_job.h"

#include <duckdb.h>

namespace trainyard {

std::string sqlName(std::string_view name);
std::string sqlText(std::string_view text);
// "('a', 'b')", for IN.
std::string sqlTextList(const Strings& texts);

struct Column {
    std::string name;
    std::string type;

    bool isNumeric() const;
    // Returns the type's name as in table.read's `types`, if one of those fits.
    std::string typeName() const;
};

using Columns = std::vector<Column>;

// The column of that name, or else the one that differs from it only in letter case.
const Column* findColumn(const Columns& columns, const std::string& name);
// Throws an error that names the `option` which asked for the column.
const Column& requireColumn(const Columns& columns, const std::string& name, std::string_view option);

// A private DuckDB database that spills to the current folder and never loads an extension.
class Duck {
public:
    // The database stays within the job's limits on threads and memory.
    explicit Duck(const WorkerJob& job);
    Duck(const Duck&) = delete;
    Duck& operator=(const Duck&) = delete;
    ~Duck();

    // For small results. NULL reads as empty text.
    std::vector<Strings> query(const std::string& sql);
    void execute(const std::string& sql) { query(sql); }
    std::int64_t count(const std::string& sql);
    // Binds `values` to $1, $2 and so on.
    void executeBound(const std::string& sql, const Json& values);

    Columns columnsOf(const std::string& relation);
    void createView(const std::string& name, const JobInput& table);
    // Makes each of the job's inputs a view of that name, and keeps queries from reading anything else.
    void openInputs(const WorkerJob& job);
    // Keeps queries from touching any file but these, and those in the current folder if there are any.
    void confineTo(const Strings& files);
    // These are of the tables that were passed to createView(). writeTable() stores them.
    Notations& notations() { return m_notations; }
    Derivations& derivations() { return m_derivations; }
    void adoptNotations(const Notations& notations)
    {
        m_notations.insert(notations.begin(), notations.end());
    }

    // These return the number of rows.
    std::int64_t writeParquet(const std::string& select, const std::string& path, const Notations& notations,
                              const Derivations& derivations = {});
    // Also writes the notations, the derivations and the image files that the columns have in the tables
    // passed to createView().
    std::int64_t writeTable(const std::string& select, const std::string& path);

    duckdb_connection connection() const { return m_connection; }

private:
    void takeImagesAlong(const fs::path& table, const Columns& columns);

    Notations m_notations;
    Derivations m_derivations;
    std::vector<fs::path> m_imageTables;
    duckdb_database m_database = nullptr;
    duckdb_connection m_connection = nullptr;
};

// A quoted path that DuckDB will not take for a pattern, whatever characters the real one has.
std::string sqlInputPath(const std::string& path);
// Throws for Parquet files that DuckDB would misread or cannot read, and says why. `files` is a path or a
// list in SQL.
void checkParquet(Duck& duck, const std::string& files);
void reportTableSize(std::int64_t rows, std::size_t columns);
// Writes a step's only table and reports its size. Returns the number of rows.
std::int64_t writeResult(Duck& duck, const std::string& select, const WorkerJob& job);

} // namespace trainyard
