#include "models/target.h"

#include "models/features.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace trainyard {
namespace {

constexpr std::size_t kMaxClasses = 1000;

// Whole numbers with few values, each seen often, are class codes rather than a quantity.
bool looksLikeClasses(const Numbers& values)
{
    constexpr std::size_t kMaxGuessedClasses = 20;
    std::set<double> distinct;
    for (const double value : values) {
        distinct.insert(value);
        if (distinct.size() > kMaxGuessedClasses)
            return false;
    }
    const bool whole = std::ranges::all_of(distinct, [](double value) { return value == std::floor(value); });
    return distinct.size() <= 2 || (whole && values.size() >= distinct.size() * 3);
}

Strings classesOf(const RowBatch& rows, const TableColumn& column, const std::string& positive)
{
    std::set<std::string> distinct;
    for (const auto& label : rows.labels(column.name)) {
        if (label)
            distinct.insert(*label);
    }
    Strings classes(distinct.begin(), distinct.end());
    if (column.type == "integer" || column.type == "number")
        std::ranges::sort(classes, {}, [](const std::string& label) { return parseNumber(label); });
    if (classes.size() < 2)
        throw badInput(
            phrase("The target '%1' has fewer than two different values in the training rows.", column.name));
    if (classes.size() > kMaxClasses) {
        throw badInput(phrase(
            "The target '%1' has %2 classes; the limit is %3. If it is a quantity, set `task: regression`.",
            column.name, classes.size(), kMaxClasses));
    }
    if (!positive.empty()) {
        if (classes.size() != 2 || !contains(classes, positive))
            throw badInput(phrase("`positive` must be one of exactly two classes; there are: %1.",
                                  shortened(join(classes), 200)));
        if (classes[0] == positive)
            std::swap(classes[0], classes[1]);
    }
    return classes;
}

} // namespace

Target fitTarget(const RowBatch& rows, const WorkerJob& job)
{
    const TableColumn column = rows.requireColumn(job.text("target"), "`target`");
    const std::string task = job.text("task");
    Target target{column.name};
    if (task == "regression" || (task.empty() && (column.type == "integer" || column.type == "number"))) {
        Numbers values = rows.numbers(column.name);
        std::erase_if(values, [](double value) { return !std::isfinite(value); });
        if (values.empty())
            throw badInput(phrase("The target '%1' is missing in every training row.", column.name));
        if (task == "regression" || !looksLikeClasses(values)) {
            std::tie(target.mean, target.scale) = meanAndScale(values);
            return target;
        }
    }
    target.classes = classesOf(
        rows, column, column.type == "boolean" ? lowered(job.text("positive")) : job.text("positive"));
    if (task == "binary" && target.classes.size() != 2)
        throw badInput(
            phrase("`task` is binary, but '%1' has %2 classes.", column.name, target.classes.size()));
    if (task.empty() && target.classes.size() > 2 && column.type != "text") {
        logWarning(phrase(
            "The %1 whole numbers in '%2' are taken as classes. Set `task` to multiclass or regression "
            "to settle it.",
            target.classes.size(), column.name));
    }
    return target;
}

std::vector<float> encodeTarget(const Target& target, const RowBatch& rows)
{
    std::vector<float> encoded(rows.size());
    if (target.isRegression()) {
        std::ranges::transform(rows.numbers(target.name), encoded.begin(), [&](double value) {
            return std::isfinite(value) ? static_cast<float>((value - target.mean) / target.scale) : NAN;
        });
        return encoded;
    }
    std::map<std::string, float> indices;
    for (const auto& name : target.classes)
        indices.emplace(name, static_cast<float>(indices.size()));
    std::ranges::transform(rows.labels(target.name), encoded.begin(), [&](const auto& label) {
        const auto found = label ? indices.find(*label) : indices.end();
        return found == indices.end() ? NAN : found->second;
    });
    return encoded;
}

} // namespace trainyard
