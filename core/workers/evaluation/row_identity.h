#pragma once

#include "workers/runtimes/parquet_table.h"

// Tables have no row ids, so a row is known by its content.
namespace trainyard {

using RowHashes = std::vector<std::uint64_t>;

Numbers readNumbers(const JobInput& table, const std::string& column);
Labels readLabels(const JobInput& table, const std::string& column);
std::size_t countRows(const JobInput& table);

// A value has the same hash however a file stored it: as 7, 7.0 or "7", in single or double precision, padded
// or not, and in any letter case.
RowHashes hashRows(const JobInput& table, const Strings& columns);
// Like hashRows(), for a batch. Each column is hashed once, however many sets of columns it is part of.
class BatchHasher {
public:
    explicit BatchHasher(const RowBatch& rows) : m_rows(rows) {}
    RowHashes operator()(const Strings& columns);

private:
    const RowBatch& m_rows;
    std::map<std::string, RowHashes> m_columns;
};

Strings sharedColumns(const JobInput& one, const JobInput& other);

constexpr std::int64_t kNoRow = -1;
// For each row of `from`, the row of `to` that agrees with it in `columns`, or kNoRow. Rows in another order
// are matched only if those columns tell them apart.
std::vector<std::int64_t> matchRows(const JobInput& from, const JobInput& to, const Strings& columns);

} // namespace trainyard
