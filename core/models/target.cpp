#include "models/target.h"

#include "models/features.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace trainyard {
namespace {

constexpr std::size_t kMaxClasses = 1000;

// Whole numbers with few values, each seen often, are class codes rather than a quantity.
class ClassGuess {
public:
    void add(double value)
    {
        if (m_distinct.size() <= kMaxGuessedClasses)
            m_distinct.insert(value);
    }

    bool holdsFor(std::int64_t rows) const
    {
        const bool whole =
            std::ranges::all_of(m_distinct, [](double value) { return value == std::floor(value); });
        return m_distinct.size() <= 2 ||
               (whole && m_distinct.size() <= kMaxGuessedClasses && rows >= std::ssize(m_distinct) * 3);
    }

private:
    static constexpr std::size_t kMaxGuessedClasses = 20;
    std::set<double> m_distinct;
};

Strings classesOf(const JobInput& table, const TableColumn& column, const std::string& positive)
{
    std::set<std::string> distinct;
    const auto collect = [&](const RowBatch& rows) {
        for (const auto& label : rows.labels(column.name)) {
            if (label)
                distinct.insert(*label);
        }
        if (distinct.size() > kMaxClasses) {
            throw badInput(phrase(
                "The target '%1' has more than %2 classes. If it is a quantity, set `task: regression`.",
                column.name, kMaxClasses));
        }
    };
    forEachBatch(table, collect, column.name);
    Strings classes(distinct.begin(), distinct.end());
    if (column.type == "integer" || column.type == "number")
        std::ranges::sort(classes, {}, [](const std::string& label) { return parseNumber(label); });
    if (classes.size() < 2)
        throw badInput(phrase("The target '%1' has fewer than two different values in the training rows. "
                              "Check `target`, and any filter or split before this step.",
                              column.name));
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

Target fitTarget(const JobInput& table, const WorkerJob& job)
{
    const TableColumn column = readHeader(table).requireColumn(job.text("target"), "`target`");
    const std::string task = job.text("task");
    Target target{column.name};
    if (task == "regression" || (task.empty() && (column.type == "integer" || column.type == "number"))) {
        Moments moments;
        ClassGuess classCodes;
        const auto measure = [&](const RowBatch& rows) {
            for (const double value : rows.numbers(column.name)) {
                if (std::isfinite(value)) {
                    moments.add(value);
                    classCodes.add(value);
                }
            }
        };
        forEachBatch(table, measure, column.name);
        if (moments.count() == 0)
            throw badInput(phrase("The target '%1' is missing in every training row.", column.name));
        if (task == "regression" || !classCodes.holdsFor(moments.count())) {
            target.mean = moments.mean();
            target.scale = moments.scale();
            return target;
        }
    }
    target.classes = classesOf(
        table, column, column.type == "boolean" ? lowered(job.text("positive")) : job.text("positive"));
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

bool weighsClasses(const WorkerJob& job)
{
    return job.option("balance_classes") == true || !job.option("class_weights").empty();
}

std::vector<float> classWeights(const Target& target, const std::vector<std::int64_t>& counts,
                                const WorkerJob& job)
{
    if (!weighsClasses(job))
        return {};
    if (target.isRegression())
        throw badInput(phrase("'%1' is a quantity, so it has no classes to weigh.", target.name));
    Numbers weights(counts.size(), 1);
    for (const auto& [name, weight] : job.option("class_weights").items()) {
        const auto found = std::ranges::find(target.classes, name);
        if (found == target.classes.end())
            throw badInput(phrase("`class_weights` names '%1', which is not a class of '%2'.%3", name,
                                  target.name, suggestion(name, target.classes)));
        weights[static_cast<std::size_t>(found - target.classes.begin())] = weight;
    }
    double rows = 0;
    double total = 0;
    for (std::size_t index = 0; index < weights.size(); ++index) {
        const auto count = static_cast<double>(counts[index]);
        if (job.option("balance_classes") == true)
            weights[index] /= std::max(count, 1.0);
        rows += count;
        total += weights[index] * count;
    }
    if (total == 0)
        throw badInput("`class_weights` leaves no class with a weight above 0.");
    std::vector<float> scaled;
    for (const double weight : weights)
        scaled.push_back(static_cast<float>(weight * rows / total));
    return scaled;
}

} // namespace trainyard
