#include "model_format/dates.h"
#include "model_format/numbers.h"
#include "model_format/words.h"
#include "workers/tables/sheet_layout.h"

#include <cmath>

// Tells a table's header from a title, a comment, and a first row of values.
namespace trainyard {
namespace {

enum class Look : std::uint8_t { Blank, Word, Number, Date };

Look lookOf(std::string_view cell)
{
    cell = unpadded(cell);
    if (cell.empty() || Notation().isMissingWord(cell) || Notation::isPlaceholder(cell))
        return Look::Blank;
    return scanNumber(cell) ? Look::Number : scanDate(cell) ? Look::Date : Look::Word;
}

std::size_t filledCount(const Strings& cells)
{
    return static_cast<std::size_t>(
        std::ranges::count_if(cells, [](const std::string& cell) { return !trimmed(cell).empty(); }));
}

// Not counting the empty cells at the end.
std::size_t filledWidth(const Strings& cells)
{
    std::size_t width = cells.size();
    while (width > 0 && trimmed(cells[width - 1]).empty())
        --width;
    return width;
}

template <typename Measure>
std::pair<std::size_t, std::size_t> commonest(const std::vector<NumberedRow>& rows, Measure measure)
{
    const bool allHashed = std::ranges::all_of(rows, &NumberedRow::startsWithHash);
    std::map<std::size_t, std::size_t> counts;
    for (const auto& row : rows)
        counts[measure(row.cells)] += allHashed || !row.startsWithHash() ? 1 : 0;
    std::pair<std::size_t, std::size_t> best{0, 0};
    for (const auto& entry : counts) {
        if (entry.second >= best.second)
            best = entry;
    }
    return best;
}

// A row beside the columns below it.
struct Likeness {
    std::size_t words = 0;     // that stand above numbers or dates, as names do
    std::size_t recurring = 0; // words that occur again in their column
    std::size_t dates = 0;     // above dates
    std::vector<double> numbers;
    bool outOfRange = false; // one of those is far from its column's

    Likeness(const NumberedRow& row, std::span<const NumberedRow> below)
    {
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            std::vector<std::string_view> values;
            for (const auto& other : below) {
                if (column < other.cells.size() && other.cells != row.cells &&
                    lookOf(other.cells[column]) != Look::Blank)
                    values.push_back(unpadded(other.cells[column]));
            }
            add(unpadded(row.cells[column]), values);
        }
    }

    void add(std::string_view cell, const std::vector<std::string_view>& below)
    {
        const auto mostlyAre = [&](Look look) {
            return std::ranges::count(below, look, lookOf) * 2 > std::ssize(below);
        };
        const Look own = lookOf(cell);
        if (own == Look::Blank)
            return;
        if (const auto number = scanNumber(cell); number && (below.empty() || mostlyAre(Look::Number))) {
            numbers.push_back(number->value);
            outOfRange =
                outOfRange || std::ranges::none_of(below, [&](std::string_view text) {
                    return std::abs(scanNumber(text).value_or(WrittenNumber()).value - number->value) < 100;
                });
        } else if (own == Look::Date && mostlyAre(Look::Date)) {
            ++dates;
        } else if (mostlyAre(Look::Number) || mostlyAre(Look::Date)) {
            ++words;
        } else if (contains(below, cell)) {
            ++recurring;
        }
    }

    // As years or the numbers of items are.
    bool couldBeNames() const
    {
        const bool rising = std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end();
        return (numbers.size() > 1 && rising) || areYears();
    }

    bool areYears() const
    {
        return outOfRange && std::ranges::all_of(numbers, [](double number) {
                   return number == std::floor(number) && number >= 1800 && number <= 2200;
               });
    }

    bool areCounted() const
    {
        return numbers.size() > 1 && std::ranges::adjacent_find(numbers, [](double one, double next) {
                                         return next != one + 1;
                                     }) == numbers.end();
    }
};

// Throws if it cannot be told.
bool holdsValues(const NumberedRow& row, std::span<const NumberedRow> below)
{
    const Likeness like(row, below);
    const bool named = lookOf(row.cells[0]) != Look::Number;
    if (like.words > 0 && (named || like.numbers.size() * 2 < filledCount(row.cells)))
        return false;
    if (like.numbers.empty() && like.dates == 0) {
        if (like.recurring * 2 <= filledCount(row.cells) || like.recurring < 2)
            return false;
    } else if (like.words == 0 && !below.empty() &&
               (like.recurring > 0 || like.dates > 0 || !like.couldBeNames())) {
        return true;
    } else if (named && (like.areYears() || like.areCounted())) {
        return false;
    }
    throw badInput(
        phrase("Row %1 should name the columns, but it looks like the rows below it. Set `header_row: 0` "
               "if the file has no header, or `header_row: %1` if these are the names.",
               row.number));
}

} // namespace

std::vector<NumberedRow> firstRows(const RowSource& source)
{
    constexpr std::size_t kSampleRows = 200;
    constexpr std::size_t kMostComments = 5000;
    std::vector<NumberedRow> rows;
    std::size_t comments = 0;
    source([&](std::int64_t number, Cells cells) {
        NumberedRow& row = rows.emplace_back(NumberedRow{number});
        for (const Cell& cell : cells)
            row.cells.emplace_back(cell.text);
        comments += row.startsWithHash() && comments < kMostComments ? 1 : 0;
        return rows.size() < kSampleRows + comments;
    });
    return rows;
}

std::pair<std::size_t, std::size_t> commonestWidth(const std::vector<NumberedRow>& rows)
{
    return commonest(rows, std::mem_fn(&Strings::size));
}

NumberedRow guessHeader(const std::vector<NumberedRow>& rows)
{
    constexpr std::ptrdiff_t kRowsCompared = 30;
    const std::size_t width = commonest(rows, filledWidth).first;
    // A title or a note above the table fills far fewer cells than the table's rows do.
    const auto fills = [&](const NumberedRow& row) {
        const std::size_t filled = filledCount(row.cells);
        const bool unnamedIndex = trimmed(row.cells[0]).empty() && filledWidth(row.cells) >= width;
        return filled * 2 > width || (unnamedIndex && filled + 1 >= width);
    };
    const auto pastComments = std::ranges::find_if_not(rows, &NumberedRow::startsWithHash);
    auto first = std::find_if(pastComments, rows.end(), fills);
    if (first == rows.end())
        first = rows.begin();

    // "#,name" names its columns, and so does numpy's "# x,y" above rows of numbers.
    const bool hashedAbove =
        first != rows.begin() && first[-1].startsWithHash() && filledWidth(first[-1].cells) == width;
    if (hashedAbove && !first[-1].cells[0].starts_with("# ") &&
        Likeness(*first, {first + 1, first + std::min(kRowsCompared, rows.end() - first)}).words == 0)
        --first;
    if (!holdsValues(*first, {first + 1, first + std::min(kRowsCompared, rows.end() - first)}))
        return {first->number,
                {first->cells.begin(),
                 first->cells.begin() + static_cast<std::ptrdiff_t>(filledWidth(first->cells))}};
    if (hashedAbove && first != rows.begin() && first[-1].cells[0].starts_with("# ")) {
        NumberedRow header = first[-1];
        header.cells[0].erase(0, 2);
        return header;
    }
    logWarning(
        phrase("Row %1 holds values, so the file is read as one without a header, with the columns column_1, "
               "column_2 and so on. If these are the names, set `header_row: %1`.",
               first->number));
    return {first->number - 1, Strings(commonestWidth(rows).first)};
}

} // namespace trainyard
