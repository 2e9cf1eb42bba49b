#include "features/registry/registration.h"

#include "features/registry/registry_views.h"
#include "features/tracking/run_filter.h"
#include "pipeline/model_name.h"
#include "pipeline/names.h"
#include "protocol/metric_lines.h"
#include "protocol/worker_job.h"
#include "qt/background.h"
#include "qt/tr.h"

#include <set>

namespace trainyard {
namespace {

void refuseFault(const std::optional<std::string>& fault)
{
    if (fault)
        throw badInput(*fault);
}

// The steps that led to the model itself, as against those that only led to its evaluation.
std::set<std::string> makersOfTheModel(const Json& lineage)
{
    std::map<std::string, const Json*> steps;
    for (const auto& step : lineage)
        steps[plainText(member(step, "step"))] = &step;
    const Json& last = lineage.front();
    const bool onlyRegisters = member(last, "uses") == "model.register";
    Strings queue{plainText(member(onlyRegisters ? member(member(last, "inputs"), "model") : last, "step"))};
    std::set<std::string> makers;
    while (!queue.empty()) {
        const auto step = steps.find(queue.back());
        queue.pop_back();
        if (step == steps.end() || !makers.insert(step->first).second)
            continue;
        for (const auto& input : member(*step->second, "inputs"))
            queue.push_back(plainText(member(input, "step")));
    }
    return makers;
}

void addSources(Registry& registry, const ModelVersion& version, const Json& lineage)
{
    registry.addSource(version, version.digest, true);
    if (lineage.empty())
        return;
    const auto makers = makersOfTheModel(lineage);
    for (const auto& step : lineage) {
        const auto add = [&](const Json& text) {
            // An executable's digest has a mark behind it.
            if (const std::string digest = split(plainText(text), ' ').front(); isDigest(digest))
                registry.addSource(version, digest, makers.contains(plainText(member(step, "step"))));
        };
        for (const auto* part : {"files", "code"}) {
            for (const auto& digest : member(step, part))
                add(digest);
        }
        for (const auto& input : member(step, "inputs"))
            add(member(input, "digest"));
    }
}

} // namespace

ModelVersion registerVersion(Storage& storage, EventHub& events, const Registration& registration)
{
    refuseFault(modelNameFault(registration.candidate.name));
    for (const auto& alias : registration.candidate.aliases)
        refuseFault(aliasFault(alias));
    ModelVersion version;
    storage.database.transaction([&] {
        version = storage.registry.add(registration.candidate, registration.cause, registration.evaluations);
        addSources(storage.registry, version, registration.lineage);
    });
    events.modelsChanged();
    return version;
}

ModelVersion moveAlias(Storage& storage, EventHub& events, const std::string& reference,
                       const std::string& alias, const ChangeCause& cause)
{
    refuseFault(aliasFault(alias));
    const ModelVersion version = storage.registry.resolve(reference);
    storage.registry.setAlias(version, alias, cause);
    events.modelsChanged();
    return storage.registry.resolve(version.reference());
}

Json lastMetricsOf(Storage& storage, const StepRecord& step)
{
    const StepRecord origin = storage.runs.originOf(step);
    Json metrics = Json::object();
    for (const auto& [name, value] : storage.metrics.lastValues(origin.id, origin.attempts))
        metrics[name] = encodeNumber(value);
    return metrics;
}

VersionEvaluation storedEvaluation(const ArtifactStore& artifacts, const std::string& digest,
                                   const std::string& model)
{
    const fs::path file = artifacts.path(digest) / kEvaluationFile;
    if (!fs::is_regular_file(file))
        throw badInput(Tr::tr("An evaluation is a folder that holds %1.", kEvaluationFile));
    const Json report = parseJson(readFile(file), kEvaluationFile);
    if (!member(report, "metrics").is_object())
        throw badInput(Tr::tr("%1 has no `metrics`.", kEvaluationFile));
    if (const Json& scored = member(report, "model"); !scored.is_null() && plainText(scored) != model)
        throw badInput(Tr::tr("The evaluation is of another model than the one that is being registered."));
    VersionEvaluation evaluation{.digest = digest, .positive = positiveClassIn(report)};
    if (const std::string table = plainText(member(report, "table")); isDigest(table))
        evaluation.table = table;
    for (const auto& [name, value] : report.at("metrics").items())
        evaluation.metrics[name] = encodeNumber(decodeNumber(value));
    return evaluation;
}

Json checkedMetrics(const Json& metrics)
{
    constexpr std::size_t kMostMetrics = 10'000;
    if (!(metrics.is_null() || metrics.is_object()) || metrics.size() > kMostMetrics)
        throw badInput(Tr::tr("Metrics are up to %1 numbers by name.", kMostMetrics));
    Json checked = Json::object();
    for (const auto& [name, value] : metrics.items()) {
        if (name.empty() || name.size() > kMaxMetricNameBytes)
            throw badInput(Tr::tr("A metric's name has 1 to %1 bytes.", kMaxMetricNameBytes));
        const auto number = numberIn(value);
        if (!number)
            throw badInput(Tr::tr("The metric '%1' must be a number such as 0.93, not %2.", name,
                                  shortened(jsonText(value))));
        checked[name] = encodeNumber(*number);
    }
    return checked;
}

} // namespace trainyard
