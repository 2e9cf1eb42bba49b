#include "tables/cell_table.h"

#include <set>

namespace trainyard {

CellTable::CellTable(Duck& duck, std::size_t width) : m_width(width)
{
    if (width > kMaxColumns)
        throw badInput(phrase("The table has %1 columns; the limit is %2.", width, kMaxColumns));
    std::string definition = "position BIGINT";
    for (std::size_t column = 0; column < width; ++column)
        definition += phrase(", c%1 VARCHAR", column);
    duck.execute(phrase("CREATE TABLE cells (%1)", definition));
    if (duckdb_appender_create(duck.connection(), nullptr, "cells", &m_appender) != DuckDBSuccess)
        throw Error(ErrorCode::Internal, "DuckDB cannot take rows.");
}

CellTable::~CellTable()
{
    duckdb_appender_destroy(&m_appender);
}

void CellTable::append(std::int64_t position, const Strings& cells)
{
    bool stored = duckdb_append_int64(m_appender, position) == DuckDBSuccess;
    for (std::size_t column = 0; column < m_width && stored; ++column) {
        const std::string_view cell = column < cells.size() ? trimmed(cells[column]) : std::string_view();
        stored = (cell.empty()
                      ? duckdb_append_null(m_appender)
                      : duckdb_append_varchar_length(m_appender, cell.data(), cell.size())) == DuckDBSuccess;
    }
    if (!stored || duckdb_appender_end_row(m_appender) != DuckDBSuccess)
        throw badInput(phrase("Row %1 cannot be stored: %2", position, duckdb_appender_error(m_appender)));
}

void CellTable::finish()
{
    if (duckdb_appender_flush(m_appender) != DuckDBSuccess)
        throw Error(ErrorCode::Internal, duckdb_appender_error(m_appender));
}

Strings uniqueColumnNames(const Strings& header)
{
    std::set<std::string> written;
    for (const auto& name : header)
        written.insert(lowered(trimmed(name)));

    Strings names;
    std::set<std::string> taken;
    for (const auto& cell : header) {
        const std::string base =
            trimmed(cell).empty() ? phrase("column_%1", names.size() + 1) : std::string(trimmed(cell));
        std::string name = base;
        for (int copy = 2; taken.contains(lowered(name)) || (name != base && written.contains(lowered(name)));
             ++copy)
            name = phrase("%1_%2", base, copy);
        if (name != base)
            logWarning(phrase("Several columns are named '%1'. Column %2 is read as '%3'.", base,
                              names.size() + 1, name));
        taken.insert(lowered(name));
        names.push_back(name);
    }
    return names;
}

} // namespace trainyard
