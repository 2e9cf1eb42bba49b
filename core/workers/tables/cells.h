#pragma once

#include "base/text.h"

#include <functional>
#include <span>

// Cells are the raw values of a source whose columns have no reliable types, before the types are inferred.
namespace trainyard {

constexpr std::size_t kMaxColumns = 10'000;

enum class CellType : std::uint8_t {
    Text,    // as someone wrote it
    Number,  // stored as a number, so its spelling is in no doubt
    Percent, // stored as a number, and shown as a percentage
    String,  // stored as text by a format that also has numbers
};

struct Cell {
    std::string_view text; // empty for no value
    CellType type = CellType::Text;
};

using Cells = std::span<const Cell>;
// Gets a row's number, as its user would count it, and its cells. Returns whether to go on.
using RowVisitor = std::function<bool(std::int64_t, Cells)>;
// Goes through the rows from the top, each time it is called.
using RowSource = std::function<void(const RowVisitor&)>;

// Rows with their own copy of the text, in one piece of memory.
class RowBlock {
public:
    void addCell(std::string_view text, CellType type = CellType::Text)
    {
        m_text.append(text);
        m_cells.push_back({m_text.size(), type});
    }
    void endRow(std::int64_t number) { m_rows.push_back({m_cells.size(), number}); }
    void addRow(std::int64_t number, Cells cells);

    std::size_t rowCount() const { return m_rows.size(); }
    std::size_t byteCount() const { return m_text.size() + m_cells.size() * sizeof(CellEnd); }
    // Returns the number of cells in the row that has not ended yet.
    std::size_t openCells() const { return m_cells.size() - (m_rows.empty() ? 0 : m_rows.back().end); }
    // Returns whether it reached the end.
    bool forEachRow(const RowVisitor& visit) const;
    // Removes the complete rows, and keeps the cells of a row that has not ended.
    void dropRows();

private:
    struct CellEnd {
        std::size_t end;
        CellType type;
    };
    struct RowEnd {
        std::size_t end;
        std::int64_t number;
    };

    std::string m_text;
    std::vector<CellEnd> m_cells;
    std::vector<RowEnd> m_rows;
};

struct CellSource {
    // Which decimal mark the format suggests, for a number such as 1.234.
    enum class Habit : std::uint8_t { Point, Unknown, Doubtful };

    std::string label; // set for a file that is part of a folder
    Strings names;
    RowSource forEachRow; // a row has one cell for each name
    Habit habit = Habit::Unknown;
    bool mayEndInTotal = false;
};

// Trims the names and makes them unique: a repeated name gets a number, a blank one is named by position.
Strings uniqueColumnNames(const Strings& header);

} // namespace trainyard
