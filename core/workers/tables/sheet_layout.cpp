#include "workers/tables/sheet_layout.h"

#include "model_format/words.h"
#include "workers/tables/notation_choice.h"

#include <deque>

namespace trainyard {
namespace {

// Not counting the empty cells at the end.
std::size_t usedWidth(Cells cells)
{
    std::size_t width = cells.size();
    while (width > 0 && trimmed(cells[width - 1].text).empty())
        --width;
    return width;
}

NumberedRow headerOf(const RowSource& source, const std::vector<NumberedRow>& rows, const Json& chosen)
{
    if (chosen == 0)
        return {0, Strings(commonestWidth(rows).first)};
    if (chosen.is_null()) {
        NumberedRow header = guessHeader(rows);
        if (header.number > rows.front().number)
            logLine(phrase("The table starts in row %1. The rows above it are left out.", header.number));
        return header;
    }
    NumberedRow header;
    source([&](std::int64_t number, Cells cells) {
        header = {number};
        for (const Cell& cell : cells.first(usedWidth(cells)))
            header.cells.emplace_back(cell.text);
        return chosen > number;
    });
    if (chosen != header.number)
        throw badInput(phrase("`header_row` is %1, but that row is empty.", plainText(chosen)));
    return header;
}

bool isLabelledTotal(Cells cells)
{
    constexpr std::size_t kLongestLabel = 30;
    static const Strings labels = {
        "total",  "totals", "grand total", "sum",         "total général",  "total general", "total geral",
        "totale", "totaal", "totalt",      "totaux",      "somme",          "suma",          "soma",
        "summa",  "summe",  "gesamt",      "gesamtsumme", "gesamtergebnis", "insgesamt",     "razem",
        "celkem", "toplam", "yhteensä",    "összesen",    "итого",          "всего",         "合计",
        "总计",   "合計",   "總計",        "합계"};
    const auto first =
        std::ranges::find_if(cells, [](const Cell& cell) { return !trimmed(cell.text).empty(); });
    return first != cells.end() && first->text.size() < kLongestLabel &&
           std::ranges::none_of(first->text, isAsciiDigit) &&
           contains(labels, join(wordsOf(first->text), " "));
}

// The rows between a table's header and its footer.
class TableBody {
public:
    TableBody(RowSource source, const WorkerJob& job, bool rowsMayEndEarly)
        : m_source(std::move(source)),
          m_mayEndEarly(rowsMayEndEarly),
          m_skipped(job.with.value<std::size_t>("skip_rows", 0)),
          m_footer(job.with.value<std::size_t>("skip_footer", 0)),
          m_judgesFooter(job.option("skip_footer").is_null())
    {
        const auto rows = firstRows(m_source);
        if (rows.empty())
            throw badInput("The file is empty.");
        m_header = headerOf(m_source, rows, job.option("header_row"));
        m_hasComments = rows.front().startsWithHash() && rows.front().number < m_header.number;
        // A margin to the left of a spreadsheet's table has neither a name nor a value.
        const auto isBlankAt = [&](const NumberedRow& row) {
            return row.number < m_header.number || m_margin >= row.cells.size() ||
                   trimmed(row.cells[m_margin]).empty();
        };
        while (m_margin + 1 < m_header.cells.size() && trimmed(m_header.cells[m_margin]).empty() &&
               std::ranges::all_of(rows, isBlankAt))
            ++m_margin;
        m_names = uniqueColumnNames(m_header.cells);
        m_names.erase(m_names.begin(), m_names.begin() + static_cast<std::ptrdiff_t>(m_margin));
    }

    const Strings& names() const { return m_names; }
    bool judgesFooter() const { return m_judgesFooter; }

    void forEachRow(const RowVisitor& visit)
    {
        std::size_t toSkip = m_skipped;
        // Rows wait here until it is known that they are not the footer.
        std::deque<RowBlock> waiting;
        std::vector<Cell> padded;
        RowBlock last;
        bool goesOn = true;
        const auto pass = [&](std::int64_t number, Cells cells) {
            return goesOn = visit(number, fitted(number, cells, padded));
        };
        m_source([&](std::int64_t number, Cells cells) {
            if (number <= m_header.number || isComment(cells))
                return true;
            if (toSkip > 0) {
                --toSkip;
                return true;
            }
            if (repeatsHeader(number, cells))
                return true;
            if (m_footer == 0) {
                last.dropRows();
                last.addRow(number, cells.first(std::min(cells.size(), m_margin + 2)));
                return pass(number, cells);
            }
            waiting.emplace_back().addRow(number, cells);
            if (waiting.size() > m_footer) {
                waiting.front().forEachRow(pass);
                waiting.pop_front();
            }
            return goesOn;
        });
        last.forEachRow([&](std::int64_t number, Cells cells) {
            if (goesOn && m_judgesFooter && isLabelledTotal(cells))
                throw totalRowError(number);
            return true;
        });
    }

private:
    // A value may start with a hash too, as a colour does.
    bool isComment(Cells cells) const
    {
        if (!cells[0].text.starts_with('#'))
            return false;
        const bool spaced = cells[0].text.starts_with("# ") || cells[0].text == "#";
        return cells.size() == m_header.cells.size() ? m_hasComments && spaced : m_hasComments || spaced;
    }

    bool repeatsHeader(std::int64_t number, Cells cells)
    {
        const Strings& header = m_header.cells;
        if (header.size() < 2 || cells.size() < header.size() ||
            !std::ranges::equal(header, cells.first(header.size()), {}, {}, &Cell::text))
            return false;
        if (number > m_warnedUpTo)
            logWarning(phrase("Row %1 repeats the header and is left out.", m_warnedUpTo = number));
        return true;
    }

    // One cell for each name.
    Cells fitted(std::int64_t number, Cells cells, std::vector<Cell>& padded) const
    {
        const std::size_t width = m_header.cells.size();
        if (cells.size() > width && usedWidth(cells) > width) {
            throw badInput(
                phrase("Row %1 has %2 values, but the header (row %3) has %4. Put quotes around a value "
                       "that holds the separator, or set `delimiter` or `header_row`.",
                       number, usedWidth(cells), m_header.number, width));
        }
        if (cells.size() < width) {
            if (!m_mayEndEarly)
                throw shortRowError(number, cells);
            padded.assign(cells.begin(), cells.end());
            padded.resize(width);
            cells = padded;
        }
        if (usedWidth(cells.first(m_margin)) > 0)
            throw badInput(
                phrase("Row %1 has a value to the left of the table. Give its column a name.", number));
        return cells.subspan(m_margin, width - m_margin);
    }

    Error shortRowError(std::int64_t number, Cells cells) const
    {
        Strings texts;
        for (const Cell& cell : cells)
            texts.emplace_back(cell.text);
        return badInput(
            phrase("Row %1 has %2 of the header's %3 values: '%4'. Set `fill_short_rows: true` to read "
                   "the absent ones as missing, `skip_footer` if it is a note below the table, or "
                   "`header_row` if row %5 is not the header.",
                   number, cells.size(), m_header.cells.size(), shortened(join(texts)), m_header.number));
    }

    RowSource m_source;
    bool m_mayEndEarly;
    std::size_t m_skipped;
    std::size_t m_footer;
    bool m_judgesFooter;
    NumberedRow m_header;
    Strings m_names;
    std::size_t m_margin = 0;
    bool m_hasComments = false;
    std::int64_t m_warnedUpTo = 0;
};

} // namespace

CellSource findTable(const RowSource& source, const WorkerJob& job, bool rowsMayEndEarly)
{
    const auto body = std::make_shared<TableBody>(source, job, rowsMayEndEarly);
    return {.names = body->names(),
            .forEachRow = std::bind_front(&TableBody::forEachRow, body),
            .mayEndInTotal = body->judgesFooter()};
}

} // namespace trainyard
