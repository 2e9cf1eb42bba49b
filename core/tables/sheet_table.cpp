#include "tables/cell_table.h"
#include "tables/sources.h"
#include "tables/workbook.h"

#include <algorithm>
#include <deque>
#include <regex>

// Finds the table in a delimited file or a workbook: its separator, its header and its last row.
namespace trainyard {
namespace {

// Goes through the rows from the top, each time it is called.
using RowSource = std::function<void(const RowVisitor&)>;

struct NumberedRow {
    std::int64_t number = 0;
    Strings cells;
};

std::size_t filledCount(const Strings& cells)
{
    return static_cast<std::size_t>(
        std::ranges::count_if(cells, [](const std::string& cell) { return !trimmed(cell).empty(); }));
}

// Not counting the empty cells at the end.
std::size_t usedWidth(const Strings& cells)
{
    std::size_t width = cells.size();
    while (width > 0 && trimmed(cells[width - 1]).empty())
        --width;
    return width;
}

// The commonest value of `measure`, the larger on a tie, and how many rows have it.
template <typename Measure>
std::pair<std::size_t, std::size_t> commonest(const std::vector<NumberedRow>& rows, Measure measure)
{
    std::map<std::size_t, std::size_t> counts;
    for (const auto& row : rows)
        ++counts[measure(row.cells)];
    std::pair<std::size_t, std::size_t> best{0, 0};
    for (const auto& entry : counts) {
        if (entry.second >= best.second)
            best = entry;
    }
    return best;
}

std::vector<NumberedRow> firstRows(const RowSource& source)
{
    constexpr std::size_t kSampleRows = 200;
    std::vector<NumberedRow> rows;
    source([&](std::int64_t number, const Strings& cells) {
        rows.push_back({number, cells});
        return rows.size() < kSampleRows;
    });
    return rows;
}

// The separator under which most rows agree on a width. The comma comes last: it also occurs inside numbers.
char guessDelimiter(const std::string& path, Dialect dialect)
{
    char best = ',';
    std::size_t bestAgreement = 0;
    std::optional<Error> refusal;
    for (const char candidate : {'\t', ';', '|', ','}) {
        dialect.delimiter = candidate;
        try {
            const auto [width, agreement] =
                commonest(firstRows(std::bind_front(forEachRow, path, dialect)), std::mem_fn(&Strings::size));
            if (width > 1 && agreement > bestAgreement) {
                best = candidate;
                bestAgreement = agreement;
            }
        } catch (const Error& error) {
            // Quotes are misplaced under every separator but the right one.
            refusal = error;
        }
    }
    if (bestAgreement == 0 && refusal)
        throw *refusal;
    return best;
}

Dialect dialectOf(const std::string& path, const WorkerJob& job)
{
    Dialect dialect{.quoting = job.option("quoting") != false};
    if (!job.text("encoding").empty())
        dialect.encoding = job.text("encoding");
    const std::string delimiter = job.text("delimiter");
    if (delimiter == "tab" || delimiter == "\\t")
        dialect.delimiter = '\t';
    else if (delimiter.size() > 1)
        throw badInput("`delimiter` must be one ASCII character, or the word tab.");
    else
        dialect.delimiter = delimiter.empty() ? guessDelimiter(path, dialect) : delimiter[0];
    return dialect;
}

// A title or a note above the table fills far fewer cells than the table's rows do.
const NumberedRow& guessHeader(const std::vector<NumberedRow>& rows)
{
    const std::size_t width = commonest(rows, usedWidth).first;
    const auto header = std::ranges::find_if(rows, [&](const NumberedRow& row) {
        const std::size_t filled = filledCount(row.cells);
        const bool unnamedIndex = trimmed(row.cells[0]).empty() && usedWidth(row.cells) >= width;
        return filled * 2 > width || (unnamedIndex && filled + 1 >= width);
    });
    const NumberedRow& found = header == rows.end() ? rows.front() : *header;
    const auto isNumber = [](const std::string& cell) {
        return parseNumber(replaced(cell, ",", ".")).has_value();
    };
    if (static_cast<std::size_t>(std::ranges::count_if(found.cells, isNumber)) * 2 >=
            filledCount(found.cells) &&
        isNumber(found.cells[0])) {
        throw badInput(
            phrase("Row %1 should name the columns, but it holds numbers. Set `header_row: 0` if the "
                   "file has no header, or `header_row: %1` if these are the names.",
                   found.number));
    }
    return found;
}

NumberedRow headerOf(const RowSource& source, const WorkerJob& job)
{
    const auto rows = firstRows(source);
    if (rows.empty())
        throw badInput("The file is empty.");
    const Json& chosen = job.option("header_row");
    if (chosen == 0)
        return {0, Strings(commonest(rows, std::mem_fn(&Strings::size)).first)};

    NumberedRow header;
    if (chosen.is_null()) {
        header = guessHeader(rows);
        if (header.number != rows.front().number)
            logLine(phrase("The header is row %1. The rows above it are left out.", header.number));
    } else {
        source([&](std::int64_t number, const Strings& cells) {
            header = {number, cells};
            return chosen > number;
        });
        if (chosen != header.number)
            throw badInput(phrase("`header_row` is %1, but that row is empty.", plainText(chosen)));
    }
    header.cells.resize(usedWidth(header.cells));
    return header;
}

bool looksLikeTotal(const Strings& cells)
{
    static const std::regex label("(grand )?(totals?|sum)( ?:)?", std::regex::icase);
    const auto first =
        std::ranges::find_if(cells, [](const std::string& cell) { return !trimmed(cell).empty(); });
    return first->size() < 20 && std::regex_match(std::string(trimmed(*first)), label);
}

void checkWidth(const NumberedRow& row, const NumberedRow& header, bool mayEndEarly, bool isLast)
{
    const std::size_t width = header.cells.size();
    if (usedWidth(row.cells) > width) {
        throw badInput(
            phrase("Row %1 has %2 values, but the header (row %3) has %4. Put quotes around a value "
                   "that holds the separator, or set `delimiter` or `header_row`.",
                   row.number, usedWidth(row.cells), header.number, width));
    }
    if (row.cells.size() < width && !mayEndEarly) {
        throw badInput(
            phrase("Row %1 has %2 of the header's %3 values: '%4'. Set `fill_short_rows: true` to read "
                   "the absent ones as missing%5.",
                   row.number, row.cells.size(), width, shortened(join(row.cells)),
                   isLast ? ", or `skip_footer` if it is a note below the table" : ""));
    }
}

Strings loadRows(Duck& duck, const RowSource& source, const WorkerJob& job, bool rowsMayEndEarly)
{
    const NumberedRow header = headerOf(source, job);
    const auto footerRows = job.with.value<std::size_t>("skip_footer", 0);
    auto rowsToSkip = job.with.value<std::size_t>("skip_rows", 0);

    CellTable cells(duck, header.cells.size());
    // Rows wait here until it is known whether they are the footer or the table's last.
    std::deque<NumberedRow> waiting;
    const auto storeOldest = [&](bool isLast) {
        checkWidth(waiting.front(), header, rowsMayEndEarly, isLast);
        cells.append(waiting.front().number, waiting.front().cells);
        waiting.pop_front();
    };
    source([&](std::int64_t number, const Strings& row) {
        if (number <= header.number)
            return true;
        if (rowsToSkip > 0) {
            --rowsToSkip;
        } else if (row.size() >= header.cells.size() && header.cells.size() > 1 &&
                   std::equal(header.cells.begin(), header.cells.end(), row.begin())) {
            logWarning(phrase("Row %1 repeats the header and is left out.", number));
        } else {
            waiting.push_back({number, row});
        }
        if (waiting.size() > footerRows + 1)
            storeOldest(false);
        return true;
    });
    if (waiting.size() > footerRows) {
        if (job.option("skip_footer").is_null() && looksLikeTotal(waiting.front().cells)) {
            throw badInput(
                phrase("The last row (%1) looks like a total. Set `skip_footer: 1` to leave it out, or "
                       "`skip_footer: 0` to keep it.",
                       waiting.front().number));
        }
        storeOldest(true);
    }
    cells.finish();

    Strings names = uniqueColumnNames(header.cells);
    // A margin to the left of a spreadsheet's table has neither a name nor a value.
    for (std::size_t column = 0; column < names.size(); ++column) {
        if (trimmed(header.cells[column]).empty() &&
            duck.count(phrase("SELECT count(c%1) FROM cells", column)) == 0)
            names[column].clear();
    }
    return names;
}

} // namespace

CellSource loadDelimited(Duck& duck, const JobInput& file, const WorkerJob& job)
{
    const Dialect dialect = dialectOf(file.path, job);
    return {loadRows(duck, std::bind_front(forEachRow, file.path, dialect), job,
                     job.option("fill_short_rows") == true),
            dialect.delimiter == ';'};
}

CellSource loadWorkbook(Duck& duck, const JobInput& file, const WorkerJob& job)
{
    Workbook workbook(file.path);
    workbook.chooseSheet(job.text("sheet"));
    return {loadRows(duck, std::bind_front(&Workbook::forEachRow, &workbook), job, true)};
}

} // namespace trainyard
