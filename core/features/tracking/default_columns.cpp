#include "features/tracking/default_columns.h"

#include "features/tracking/run_filter.h"

#include <QRegularExpression>

#include <set>

namespace trainyard {
namespace {

constexpr std::size_t kRunsForMetrics = 20;
constexpr std::size_t kRunsForParams = 100;
constexpr std::size_t kMostDefaultMetrics = 3;
constexpr std::size_t kMostDefaultParams = 4;
constexpr int kNoScore = 100;

// The lower, the more the metric says about a model: validation, test, no split and training, in that order.
int standingOf(const std::string& metric)
{
    const auto anyOf = [](const char* words) {
        return QRegularExpression(QStringLiteral("(?<![a-z])(%1)(?![a-z])").arg(words),
                                  QRegularExpression::CaseInsensitiveOption);
    };
    static const auto validation = anyOf("val|valid|validation|eval|dev");
    static const auto test = anyOf("test");
    static const auto training = anyOf("train|training");
    static const auto speed =
        anyOf("perf|timeline|traffic|time|runtime|seconds?|duration|latency|throughput");
    const QString name = QString::fromStdString(metric);
    if (name.contains(speed))
        return kNoScore;
    const bool isLoss = name.contains(QLatin1String("loss"), Qt::CaseInsensitive);
    const bool isScore = builtInDirection(metric) != Better::Unknown;
    if (name.contains(validation) || name.contains(test))
        return (name.contains(validation) ? 0 : 2) + (!isScore ? 4 : isLoss ? 0 : 1);
    // A plain `loss` is the training loss.
    return !isScore ? kNoScore : isLoss ? 7 : name.contains(training) ? 8 : 5;
}

// Runs may name their metric differently, so each run that has none of the chosen ones adds its own.
Strings leadingMetrics(std::span<RunFacts* const> runs)
{
    std::map<std::string, int> standings;
    const auto standing = [&](const std::string& name) {
        const auto [entry, isNew] = standings.try_emplace(name);
        return isNew ? entry->second = standingOf(name) : entry->second;
    };
    Strings chosen;
    for (RunFacts* run : runs) {
        const Strings names = run->metricNames();
        const auto best = std::ranges::min_element(
            names, {}, [&](const std::string& name) { return std::pair(standing(name), name.size()); });
        if (best == names.end() || standing(*best) == kNoScore || chosen.size() == kMostDefaultMetrics)
            continue;
        const auto servesAsWell = [&](const std::string& name) {
            return standing(name) <= standing(*best) && contains(names, name);
        };
        if (std::ranges::none_of(chosen, servesAsWell))
            chosen.push_back(*best);
    }
    std::ranges::stable_sort(chosen, {}, standing);
    return chosen;
}

struct VaryingParam {
    std::string name;
    // For each run, the number of its value among the parameter's values, from 1; 0 if it has none.
    std::vector<std::size_t> pattern;
    std::map<std::string, std::size_t> values;
    std::size_t longest = 0;
};

Strings varyingParams(std::span<RunFacts* const> runs)
{
    std::map<std::string, VaryingParam> all;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        for (const auto& [name, value] : runs[run]->params()) {
            VaryingParam& param = all[name];
            // MLflow's parameters are texts, so 0.1 and "0.10" are one value.
            const auto number = numberIn(value);
            const std::string text = number ? numberText(*number) : plainText(value);
            param.name = name;
            param.pattern.resize(runs.size());
            param.pattern[run] = param.values.try_emplace(text, param.values.size() + 1).first->second;
            param.longest = std::max(param.longest, text.size());
        }
    }
    std::vector<const VaryingParam*> varying;
    for (const auto& entry : all) {
        if (entry.second.values.size() > 1)
            varying.push_back(&entry.second);
    }
    // Long texts, such as a folder for each run, come last. So do the steps' options.
    constexpr std::size_t kShortValue = 24;
    const auto isOption = [](const VaryingParam* param) {
        return param->name.find('.') != std::string::npos;
    };
    std::ranges::stable_sort(varying, {}, [&](const VaryingParam* param) {
        return std::tuple(param->longest > kShortValue, isOption(param),
                          std::ranges::count(param->pattern, 0U));
    });
    Strings names;
    std::set<std::map<std::string, std::size_t>> seen;
    for (const VaryingParam* param : varying) {
        // An option that a parameter feeds only repeats it.
        if ((seen.insert(param->values).second || !isOption(param)) && names.size() < kMostDefaultParams)
            names.push_back(param->name);
    }
    return names;
}

} // namespace

Strings defaultColumns(std::span<RunFacts* const> runs)
{
    Strings columns;
    for (const auto& metric : leadingMetrics(runs.first(std::min(runs.size(), kRunsForMetrics))))
        columns.push_back("last:" + metric);
    for (const auto& param : varyingParams(runs.first(std::min(runs.size(), kRunsForParams))))
        columns.push_back("param:" + param);
    return columns;
}

} // namespace trainyard
