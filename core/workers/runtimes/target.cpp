#include "workers/runtimes/target.h"

#include "workers/runtimes/table_encoding.h"
#include "workers/statistics/moments.h"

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

Strings classesOf(const JobInput& table, const TableColumn& column, const WorkerJob& job)
{
    const std::string positive = job.text("positive");
    const bool ignoresCase = job.option("ignore_case") == true;
    std::map<std::string, std::string> firstSpellings;
    std::map<std::string, std::int64_t> distinct;
    const auto collect = [&](const RowBatch& rows) {
        for (const auto& label : rows.labels(column.name)) {
            if (label)
                ++distinct[ignoresCase
                               ? firstSpellings.emplace(lowered(trimmed(*label)), *label).first->second
                               : *label];
        }
        if (distinct.size() > kMaxClasses) {
            throw badInput(phrase(
                "The target '%1' has more than %2 classes. If it is a quantity, set `task: regression`.",
                column.name, kMaxClasses));
        }
    };
    forEachBatch(table, collect, column.name);
    Strings classes = keysOf(distinct);
    if (column.type == "integer" || column.type == "number")
        std::ranges::sort(classes, {}, [](const std::string& label) { return parseNumber(label); });
    if (classes.size() < 2)
        throw badInput(phrase("The target '%1' has fewer than two different values in the training rows. "
                              "Check `target`, and any filter or split before this step.",
                              column.name));
    const auto chosen = positive.empty() ? std::nullopt : Categories(classes).find(positive);
    if (!positive.empty() && (classes.size() != 2 || !chosen))
        throw badInput(phrase("`positive` must be one of exactly two classes; there are: %1.",
                              shortened(join(classes), 200)));
    if (classes.size() == 2 &&
        chosen.value_or(positiveOf(classes, {distinct[classes[0]], distinct[classes[1]]})) == 0)
        std::swap(classes[0], classes[1]);
    return classes;
}

} // namespace

Target fitTarget(const JobInput& table, const WorkerJob& job)
{
    const TableColumn column = readHeader(table).requireColumn(job.text("target"), "`target`");
    const std::string task = job.text("task");
    Target target{.name = column.name, .notation = readNotations(table)[lowered(column.name)]};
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
            if (target.notation.percent == Percent::Unknown && moments.areShares())
                target.notation.percent = Percent::Fraction;
            return target;
        }
    }
    target.classes = classesOf(table, column, job);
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

void logPositiveClass(const Strings& classes)
{
    if (classes.size() == 2)
        logLine(phrase("The positive class is '%1'.", classes[1]));
}

std::vector<float> encodeTarget(const Target& target, const RowBatch& rows)
{
    std::vector<float> encoded(rows.size());
    std::ranges::transform(meaningsOf(ValueCodec(target.asFeature()), rows), encoded.begin(),
                           [&](double meaning) {
                               if (!std::isfinite(meaning) || (!target.isRegression() && meaning == kUnseen))
                                   return NAN;
                               return static_cast<float>(
                                   target.isRegression() ? (meaning - target.mean) / target.scale : meaning);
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
        const auto found = Categories(target.classes).find(name);
        if (!found)
            throw badInput(phrase("`class_weights` names '%1', which is not a class of '%2'.%3", name,
                                  target.name, suggestion(name, target.classes)));
        weights[*found] = weight;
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
