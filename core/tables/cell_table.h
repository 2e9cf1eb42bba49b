#pragma once

#include "tables/duck.h"

namespace trainyard {

constexpr std::size_t kMaxColumns = 10'000;

// The table `cells`: a source's values as text, before the columns' types are decided. It has a column
// `position` with the row's number as the user would count it, and then c0, c1 and so on.
class CellTable {
public:
    CellTable(Duck& duck, std::size_t width);
    CellTable(const CellTable&) = delete;
    CellTable& operator=(const CellTable&) = delete;
    ~CellTable();

    // Empty and absent cells are stored as NULL.
    void append(std::int64_t position, const Strings& cells);
    void finish();

private:
    std::size_t m_width;
    duckdb_appender m_appender = nullptr;
};

// Trims the names and makes them unique: a repeated name gets a number, a blank one is named by position.
Strings uniqueColumnNames(const Strings& header);

} // namespace trainyard
