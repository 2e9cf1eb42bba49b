#include "workers/runtimes/suspect_columns.h"

#include "model_format/words.h"
#include "workers/runtimes/table_encoding.h"
#include "workers/statistics/moments.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace trainyard {
namespace {

// Fewer rows may be all different, or agree with the target, by chance.
constexpr std::size_t kLeastRowsToJudge = 30;

// What pandas, R and spreadsheets call the row numbers that they save.
bool isNamedLikeRowNumber(const std::string& name)
{
    const std::string lower = lowered(name);
    return lower.starts_with("__index_level_") || lower.starts_with("unnamed: ") ||
           contains(Strings{"index", "level_0", "row", "rowid", "rownames", "row_number", "row number",
                            "rownumber", "#"},
                    lower);
}

bool isNamedLikeIdentifier(const std::string& name)
{
    const Strings words = wordsOf(name);
    return !words.empty() &&
           (contains(Strings{"id", "uuid", "guid", "key", "idx", "no", "nr", "serial"}, words.back()) ||
            words.front() == "id" || isNamedLikeRowNumber(name));
}

bool isNamedLikeQuantity(const std::string& name)
{
    return std::ranges::any_of(wordsOf(name), [](const std::string& word) {
        return contains(Strings{"age", "year", "month", "week", "day", "date", "hour", "time"}, word);
    });
}

// `values` are in the table's order.
std::string faultOfNumbers(const std::string& name, Numbers values)
{
    // From here on, a densely packed quantity would repeat itself.
    constexpr std::size_t kRowsThatWouldRepeat = 150;
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (values.size() < 5 ||
        !std::ranges::all_of(values, [](double value) { return value == std::floor(value); }))
        return {};
    const bool inOrder = std::ranges::is_sorted(values);
    std::ranges::sort(values);
    const std::size_t rows = values.size();
    values.erase(std::ranges::unique(values).begin(), values.end());
    if (isNamedLikeRowNumber(name) && (values.size() * 2 > rows || name.starts_with("__")))
        return "holds row numbers";
    if (isNamedLikeIdentifier(name) && values.size() * 2 > rows)
        return "looks like an identifier";
    if (values.size() < rows || rows < kLeastRowsToJudge || isNamedLikeQuantity(name))
        return {};
    const double spread = (values.back() - values.front()) / static_cast<double>(rows);
    const bool counts =
        (spread < 10 && rows >= kRowsThatWouldRepeat) ||
        (spread < 2 && (std::abs(values.front()) <= 5 || (inOrder && values.front() >= 1000)));
    return counts ? "never repeats and leaves few gaps, as row numbers do" : "";
}

std::string faultOfText(const std::string& name, const Labels& values)
{
    std::unordered_map<std::string_view, std::size_t> counts;
    double rows = 0;
    double words = 0;
    for (const auto& value : values) {
        if (!value)
            continue;
        ++counts[*value];
        ++rows;
        // Some scripts put no spaces between words, and take three bytes for each sign.
        words += std::max(
            1.0 + static_cast<double>(std::ranges::count(unpadded(*value), ' ')),
            static_cast<double>(std::ranges::count_if(*value, [](unsigned char c) { return c >= 0xE3; })) /
                2);
    }
    const auto distinct = static_cast<double>(counts.size());
    const auto single =
        static_cast<double>(std::ranges::count(counts, 1, [](const auto& entry) { return entry.second; }));
    if (rows < kLeastRowsToJudge)
        return rows > 0 && single == rows && values.size() == counts.size()
                   ? "never repeats, so it looks like an identifier"
                   : "";
    if ((words >= 3 * rows && single * 2 >= rows) ||
        (words >= 5 * rows && distinct > 50 && distinct * 10 >= rows))
        return "is free text, not a category";
    // Where most rows have none, having one at all may tell something.
    const bool filled = rows * 2 > static_cast<double>(values.size());
    return filled && (single >= 0.8 * rows || (isNamedLikeIdentifier(name) && distinct * 2 > rows))
               ? "looks like an identifier"
               : "";
}

// Each of its values goes with one class, and each class with one value. Where `gapsCount`, a missing value
// is one too.
bool renamesClasses(const Labels& values, const Numbers& classes, bool gapsCount)
{
    std::map<Labels::value_type, double> classByValue;
    std::map<double, Labels::value_type> valueByClass;
    std::size_t rows = 0;
    for (std::size_t row = 0; row < values.size(); ++row) {
        if (std::isnan(classes[row]) || (!values[row] && !gapsCount))
            continue;
        ++rows;
        if (classByValue.emplace(values[row], classes[row]).first->second != classes[row] ||
            valueByClass.emplace(classes[row], values[row]).first->second != values[row])
            return false;
    }
    return valueByClass.size() > 1 && rows >= kLeastRowsToJudge;
}

Numbers logarithmsOf(Numbers values, double shift)
{
    for (double& value : values)
        value = std::log(value + shift);
    return values;
}

// As the same quantity in another unit does.
bool liesOnALine(const Numbers& values, const Numbers& targets)
{
    Moments ofValues;
    Moments ofTargets;
    double products = 0;
    for (std::size_t row = 0; row < values.size(); ++row) {
        if (!std::isfinite(values[row]) || !std::isfinite(targets[row]))
            continue;
        const double offset = values[row] - ofValues.mean();
        ofValues.add(values[row]);
        ofTargets.add(targets[row]);
        products += offset * (targets[row] - ofTargets.mean());
    }
    const auto count = static_cast<double>(ofValues.count());
    return count >= kLeastRowsToJudge &&
           std::abs(products) / count > 0.99999 * ofValues.scale() * ofTargets.scale();
}

} // namespace

LeakFinder::LeakFinder(const RowBatch& rows, const Target& target)
    : m_rows(rows), m_target(target), m_targets(meaningsOf(ValueCodec(target.asFeature()), rows))
{
}

bool LeakFinder::copiesTarget(const TableColumn& column) const
{
    if (!m_target.isRegression()) {
        const Labels values = m_rows.labels(column.name);
        return renamesClasses(values, m_targets, true) || renamesClasses(values, m_targets, false);
    }
    if (column.type == "text")
        return false;
    const Numbers values = m_rows.numbers(column.name);
    const auto isLogarithm = [](const Numbers& logarithms, const Numbers& of) {
        return std::ranges::any_of(std::array{0.0, 1.0}, [&](double shift) {
            return liesOnALine(logarithms, logarithmsOf(of, shift));
        });
    };
    return liesOnALine(values, m_targets) || isLogarithm(values, m_targets) || isLogarithm(m_targets, values);
}

std::string LeakFinder::faultOf(const TableColumn& column) const
{
    if (copiesTarget(column))
        return phrase("is a copy of the target '%1'", m_target.name);
    if (column.type == "text")
        return faultOfText(column.name, m_rows.labels(column.name));
    return column.type == "integer" || column.type == "number"
               ? faultOfNumbers(column.name, m_rows.numbers(column.name))
               : "";
}

void warnOfAbsentClasses(const Target& target, const std::vector<std::int64_t>& counts,
                         std::string_view table)
{
    Strings absent;
    for (std::size_t index = 0; index < target.classes.size(); ++index) {
        if (counts[index] == 0)
            absent.push_back(phrase("'%1'", target.classes[index]));
    }
    if (!absent.empty()) {
        logWarning(
            phrase("No %1 row has the class %2, so the scores say nothing of it. Split with `stratify: "
                   "%3`, or gather more of its rows.",
                   table, shortened(join(absent, " or "), 200), target.name));
    }
}

} // namespace trainyard
