#include "model_format/numbers.h"
#include "workers/tables/delimited_rows.h"
#include "workers/tables/sheet_layout.h"
#include "workers/tables/sources.h"

// Finds out how a text file separates its values.
namespace trainyard {
namespace {

// Names and sentences have spaces too, so it takes columns of numbers, or gaps that line columns up.
bool isSeparatedBySpaces(const std::string& path, const std::string& start, Dialect dialect)
{
    if (!contains(start, ' '))
        return false;
    dialect.delimiter = ' ';
    auto rows = firstRows(std::bind_front(forEachRow, path, dialect));
    std::erase_if(rows, std::mem_fn(&NumberedRow::startsWithHash));
    const auto [width, agreement] = commonestWidth(rows);
    const auto lines = split(start, '\n');
    const auto gapped = std::ranges::count_if(
        lines, [](const auto& line) { return trimmed(line).find("  ") != std::string_view::npos; });
    if (width < 2 || gapped * 2 > std::ssize(lines))
        return width > 1;
    const auto isNumber = [](const std::string& cell) { return scanNumber(cell).has_value(); };
    return agreement * 10 >= rows.size() * 9 && (rows.front().cells.size() == width || width > 4) &&
           static_cast<std::size_t>(std::ranges::count_if(rows.back().cells, isNumber)) * 2 >= width;
}

// The separator under which most rows agree on a width. The comma comes last: it also occurs inside numbers.
std::optional<char> guessDelimiter(const std::string& path, Dialect dialect)
{
    constexpr unsigned kSampledBytes = 64 * 1024;
    const std::string start = firstBytes(path, kSampledBytes);
    std::optional<char> best;
    std::size_t bestAgreement = 0;
    std::optional<Error> refusal;
    for (const char candidate : {'\t', ';', '|', ','}) {
        if (!contains(start, candidate) && start.size() < kSampledBytes)
            continue;
        dialect.delimiter = candidate;
        try {
            const auto [width, agreement] =
                commonestWidth(firstRows(std::bind_front(forEachRow, path, dialect)));
            if (width > 1 && agreement > bestAgreement)
                std::tie(best, bestAgreement) = std::pair(candidate, agreement);
        } catch (const Error& error) {
            // Quotes are misplaced under every separator but the right one.
            refusal = error;
        }
    }
    if (!best && refusal)
        throw Error(*refusal);
    return !best && isSeparatedBySpaces(path, start, dialect) ? ' ' : best;
}

std::optional<char> delimiterOf(const std::string& path, const Dialect& dialect, const std::string& chosen)
{
    if (chosen == "tab" || chosen == "\\t")
        return '\t';
    if (chosen == "spaces")
        return ' ';
    if (chosen.size() > 1)
        throw badInput("`delimiter` must be one ASCII character, or the word tab or spaces.");
    return chosen.empty() ? guessDelimiter(path, dialect) : chosen[0];
}

} // namespace

CellSource openDelimited(const JobInput& file, const ReadingOptions& options)
{
    const WorkerJob& job = options.job();
    Dialect dialect{.quoting = job.option("quoting") != false,
                    .keepsPadding = options.needsPadding(),
                    .joinsSpaces = job.text("delimiter") != " "};
    if (!job.text("encoding").empty())
        dialect.encoding = job.text("encoding");
    const auto delimiter = delimiterOf(file.path, dialect, job.text("delimiter"));
    dialect.delimiter = delimiter.value_or(',');
    CellSource table = findTable(std::bind_front(forEachRow, file.path, dialect), job,
                                 job.option("fill_short_rows") == true);
    table.habit = delimiter == ';'   ? CellSource::Habit::Doubtful
                  : delimiter == ',' ? CellSource::Habit::Point
                                     : CellSource::Habit::Unknown;
    return table;
}

} // namespace trainyard
