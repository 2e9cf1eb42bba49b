#include "workers/tables/cells.h"

#include "protocol/worker_job.h"

#include <set>

namespace trainyard {

void RowBlock::addRow(std::int64_t number, Cells cells)
{
    for (const Cell& cell : cells)
        addCell(cell.text, cell.type);
    endRow(number);
}

bool RowBlock::forEachRow(const RowVisitor& visit) const
{
    std::vector<Cell> cells;
    std::size_t next = 0;
    std::size_t start = 0;
    for (const auto& row : m_rows) {
        for (cells.clear(); next < row.end; start = m_cells[next++].end)
            cells.push_back({{m_text.data() + start, m_cells[next].end - start}, m_cells[next].type});
        if (!visit(row.number, cells))
            return false;
    }
    return true;
}

void RowBlock::dropRows()
{
    const std::size_t cells = m_cells.size() - openCells();
    const std::size_t bytes = cells == 0 ? 0 : m_cells[cells - 1].end;
    m_text.erase(0, bytes);
    m_cells.erase(m_cells.begin(), m_cells.begin() + static_cast<std::ptrdiff_t>(cells));
    for (auto& cell : m_cells)
        cell.end -= bytes;
    m_rows.clear();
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
