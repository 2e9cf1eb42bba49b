#include "features/tracking/run_facts.h"

#include "base/clock.h"
#include "contract/metric_names.h"
#include "contract/run_labels.h"
#include "protocol/readings.h"
#include "protocol/secrets.h"
#include "store/curve.h"
#include "store/study_store.h"

#include <ranges>
#include <set>

namespace trainyard {
namespace {

// A query is stored as its text and the values that are bound to its $1, $2 and so on.
Json shownOption(const Json& value)
{
    if (!value.is_object() || value.size() != 2 || !member(value, "text").is_string() ||
        !member(value, "values").is_array())
        return value;
    Strings bound;
    for (const auto& item : value.at("values"))
        bound.push_back(phrase("$%1 = %2", bound.size() + 1, jsonText(item)));
    return bound.empty() ? value.at("text")
                         : Json(phrase("%1 -- %2", plainText(value.at("text")), join(bound)));
}

} // namespace

void RunFacts::putWinnerInPlaceOf(const StepRecord& tuned, std::vector<WorkingStep>& steps)
{
    const StepRecord origin = m_reader->runs.originOf(tuned);
    const Json tuning = StudyStore(m_reader->database).find(origin.id).value_or(StudyRecord()).tuning;
    m_goals[plainText(member(tuning, "metric"))] =
        member(tuning, "goal") == "maximise" ? Better::Higher : Better::Lower;
    const Json& winner = member(origin.details, "best_trial");
    for (auto& step : steps) {
        step.isTrial = step.isTrial || step.name.starts_with(tuned.name + "[");
        if (step.name == tuned.name && !winner.is_null())
            step = {step.name, m_reader->workingStep(origin.run, winner.at("step")).id, false,
                    winner.at("values")};
    }
}

const std::vector<RunFacts::WorkingStep>& RunFacts::steps()
{
    if (m_steps)
        return *m_steps;
    auto& steps = m_steps.emplace();
    for (const auto& [name, id] : m_reader->runs.workingSteps(m_run.id))
        steps.push_back({name, id});
    for (const std::int64_t tuned : StudyStore(m_reader->database).tunedStepsOf(m_run.id))
        putWinnerInPlaceOf(m_reader->runs.step(tuned), steps);
    return steps;
}

Better RunFacts::direction(const std::string& metric)
{
    std::string own = metric;
    for (const auto& step : steps()) {
        if (metric.starts_with(step.name + "."))
            own = metric.substr(step.name.size() + 1);
    }
    return m_goals.contains(own) ? m_goals.at(own) : builtInDirection(own);
}

const std::map<std::string, Json>& RunFacts::params()
{
    if (m_params)
        return *m_params;
    auto& params = m_params.emplace();
    if (m_run.params.is_object())
        m_run.params.get_to(params);
    for (const auto& step : steps()) {
        const StepRecord working = m_reader->runs.step(step.id);
        for (const auto& [name, value] : member(working.keyParts, "with").items())
            params[phrase("%1.%2", step.name, name)] = shownOption(value);
        for (const auto& [name, value] : step.tunedValues.items())
            params[phrase("%1.%2", step.name, name)] = value;
        for (const auto& [name, value] : m_reader->notes.params(step.id)) {
            const auto taken = params.find(name);
            if (taken == params.end() && !step.isTrial)
                params[name] = value;
            else if (taken == params.end() || plainText(taken->second) != value)
                params[phrase("%1.%2", step.name, name)] = value;
        }
    }
    for (auto& [name, value] : params) {
        if (value.is_string())
            value = maskedByName(name, plainText(value));
    }
    return params;
}

Strings RunFacts::labels() const
{
    return tagLabels(m_run.tags.get<api::Texts>());
}

Strings RunFacts::metricNames()
{
    std::map<std::string, std::set<std::string>> reporters;
    for (const auto& step : steps()) {
        for (const auto& series : m_reader->metrics.seriesOf(step.id)) {
            if (!isReadingName(series.first) && !layerFamilyOf(series.first))
                reporters[series.first].insert(step.name);
        }
    }
    Strings names = keysOf(reporters);
    for (const auto& [name, reporting] : reporters) {
        for (const auto& step : reporting.size() > 1 ? reporting : std::set<std::string>())
            names.push_back(phrase("%1.%2", step, name));
    }
    return names;
}

std::optional<RunFacts::Series> RunFacts::series(const std::string& name)
{
    std::vector<std::pair<std::int64_t, Curve>> found;
    for (const auto& step : steps()) {
        const std::string own = name.starts_with(step.name + ".") ? name.substr(step.name.size() + 1) : name;
        if (step.isTrial && own == name)
            continue;
        if (const auto last = m_reader->metrics.lastOfEither(step.id, name, own))
            found.emplace_back(step.id, Curve(m_reader->database, step.id, last->first));
    }
    std::erase_if(found, [](const auto& entry) { return !entry.second.exists(); });
    if (found.empty())
        return std::nullopt;
    const auto longest =
        std::ranges::max_element(found, {}, [](const auto& entry) { return entry.second.extent().count; });
    return Series{std::move(longest->second), m_reader->metrics.arePrinted(longest->first)};
}

// Where several steps report the metric, the last one's value counts. A trial's counts only as TRIAL.NAME.
Json RunFacts::metric(const std::string& reduction, const std::string& name)
{
    for (const auto& step : steps() | std::views::reverse) {
        const std::string own = name.starts_with(step.name + ".") ? name.substr(step.name.size() + 1) : name;
        if (step.isTrial && own == name)
            continue;
        const auto last = m_reader->metrics.lastOfEither(step.id, name, own);
        if (!last)
            continue;
        if (reduction == "last")
            return encodeNumber(last->second);
        if (reduction == "best" && direction(name) == Better::Unknown)
            return nullptr;
        const Extent all = Curve(m_reader->database, step.id, last->first).extent();
        const bool least = reduction == "best" ? direction(name) == Better::Lower : reduction == "min";
        return encodeNumber(all.finiteCount() == 0 ? last->second : least ? all.least : all.greatest);
    }
    return nullptr;
}

Json RunFacts::value(const std::string& column)
{
    if (const auto colon = column.find(':'); colon != std::string::npos) {
        const std::string kind = column.substr(0, colon);
        if (kind == "param") {
            const auto found = params().find(column.substr(colon + 1));
            return found == params().end() ? Json() : found->second;
        }
        if (kind == "last" || kind == "best" || kind == "min" || kind == "max")
            return metric(kind, column.substr(colon + 1));
    }
    if (column == "gpu_hours")
        return m_reader->notes.usage(m_run.id).gpuHours;
    if (column == "kilowatt_hours" || column == "cost") {
        const api::RunUsage usage = m_reader->notes.usage(m_run.id);
        return api::encode(column == "cost" ? usage.cost : usage.kilowattHours);
    }
    if (column == "name")
        return m_run.title();
    if (column == "started" || column == "seconds")
        return column == "started" ? m_run.started : m_run.seconds(now());
    if (column == "state" || column == "pipeline")
        return column == "state" ? stateName(m_run.state) : m_run.pipeline;
    if (column == "note" || column == "id")
        return column == "note" ? m_run.note : m_run.id;
    if (column == "project")
        return m_run.project;
    if (column == "tags")
        return join(labels());
    throw badInput(phrase(
        "There is no column '%1'. A parameter is param:NAME; a metric is last:NAME, best:NAME, min:NAME "
        "or max:NAME.",
        shortened(column)));
}

} // namespace trainyard
