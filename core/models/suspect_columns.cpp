#include "models/suspect_columns.h"

#include <algorithm>
#include <cmath>

namespace trainyard {
namespace {

// Fewer rows may be all different, or agree with the target, by chance.
constexpr std::size_t kLeastRowsToJudge = 30;

bool isNamedLikeIdentifier(const std::string& name)
{
    const std::string lower = lowered(name);
    return contains(Strings{"id", "index", "row", "key", "unnamed: 0"}, lower) || name.ends_with("Id") ||
           name.ends_with("ID") || lower.ends_with("_id") || lower.ends_with(" id");
}

bool isIdentifier(const Feature& feature, const RowBatch& rows)
{
    if (feature.type != "integer" || feature.categorical || feature.flagsMissing)
        return false;
    Numbers values = rows.numbers(feature.name);
    std::ranges::sort(values);
    // A quantity that is so densely packed would repeat itself.
    const bool dense = values.back() - values.front() < 10 * static_cast<double>(values.size());
    return std::ranges::adjacent_find(values) == values.end() &&
           (dense || isNamedLikeIdentifier(feature.name));
}

// Each of its values goes with one class, and each class with one value.
bool renamesClasses(const Labels& values, const Labels& classes)
{
    std::map<Labels::value_type, std::string_view> classByValue;
    std::map<std::string_view, Labels::value_type> valueByClass;
    for (std::size_t row = 0; row < values.size(); ++row) {
        const auto& label = classes[row];
        if (label && (classByValue.emplace(values[row], *label).first->second != *label ||
                      valueByClass.emplace(*label, values[row]).first->second != values[row]))
            return false;
    }
    return valueByClass.size() > 1;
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

void warnOfSuspectColumns(const RowBatch& rows, const Features& features, const Target& target)
{
    if (rows.size() < kLeastRowsToJudge)
        return;
    const Labels classes = target.isRegression() ? Labels() : rows.labels(target.name);
    const Numbers quantities = target.isRegression() ? rows.numbers(target.name) : Numbers();
    for (const auto& feature : features) {
        if (target.isRegression()
                ? !feature.categorical && liesOnALine(rows.numbers(feature.name), quantities)
                : renamesClasses(rows.labels(feature.name), classes)) {
            logWarning(
                phrase("Column '%1' is a copy of the target '%2', so the scores will be too good. Unless "
                       "it is known before the target is, list it under `ignore`.",
                       feature.name, target.name));
        } else if (isIdentifier(feature, rows)) {
            logWarning(
                phrase("No value of column '%1' occurs twice, so it looks like an identifier, from which "
                       "a model learns only the order of the rows. List it under `ignore`.",
                       feature.name));
        }
    }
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
