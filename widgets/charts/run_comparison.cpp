#include "charts/run_comparison.h"

#include "kit/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <set>

namespace trainyard {
namespace {

// MLflow's parameters are texts, so 0.1 and "0.1" are one value.
bool isSameValue(const Json& one, const Json& other)
{
    const auto number = parseNumber(plainText(one));
    return plainText(one) == plainText(other) || (number && number == parseNumber(plainText(other)));
}

// Null if the run has no such parameter.
Json paramOf(const api::RunDetails& run, const std::string& name)
{
    const auto found = run.params.find(name);
    return found == run.params.end() ? Json() : found->second;
}

bool isSeed(const std::string& name)
{
    return lowered(name).find("seed") != std::string::npos || name.ends_with("random_state");
}

// Without those that tell no further runs apart, such as the step's option that a parameter feeds.
Strings tellingSettings(const std::vector<api::RunDetails>& runs)
{
    Strings candidates = differingParams(runs);
    std::erase_if(candidates, isSeed);
    std::ranges::stable_sort(candidates, {}, &std::string::size);
    Strings settings;
    std::vector<Strings> values(runs.size());
    for (std::size_t groups = 1; const auto& name : candidates) {
        for (std::size_t run = 0; run < runs.size(); ++run)
            values[run].push_back(plainText(paramOf(runs[run], name)));
        if (const std::size_t now = std::set(values.begin(), values.end()).size();
            std::exchange(groups, now) < now)
            settings.push_back(name);
    }
    return settings;
}

} // namespace

Strings differingParams(const std::vector<api::RunDetails>& runs)
{
    std::set<std::string> names;
    for (const auto& run : runs) {
        for (const auto& [name, value] : run.params) {
            const auto differs = [&, &key = name, &own = value](const api::RunDetails& other) {
                return !isSameValue(paramOf(other, key), own);
            };
            if (!names.contains(name) && std::ranges::any_of(runs, differs))
                names.insert(name);
        }
    }
    return {names.begin(), names.end()};
}

QStringList seedGroupsOf(const std::vector<api::RunDetails>& runs)
{
    static const QRegularExpression seedInName(QStringLiteral("[-_/, ]*seed[-_= ]*\\d+"),
                                               QRegularExpression::CaseInsensitiveOption);
    const Strings settings = tellingSettings(runs);
    const bool onePipeline = std::ranges::all_of(
        runs, [&](const api::RunDetails& run) { return run.pipeline == runs[0].pipeline; });
    QStringList groups;
    for (const auto& run : runs) {
        QStringList parts;
        // An imported run has no parameters, and tells its seed by its name.
        if (const QString name = qs(run.name.empty() ? run.pipeline : run.name).remove(seedInName);
            run.params.empty() && !name.isEmpty())
            parts << name;
        else if (!onePipeline || settings.empty())
            parts << qs(run.pipeline);
        for (const auto& name : settings) {
            if (run.params.contains(name))
                parts << QStringLiteral("%1=%2").arg(qs(name), textOf(run.params.at(name)));
        }
        groups << parts.join(' ');
    }
    return groups;
}

} // namespace trainyard
