#include "scheduler/step_scope.h"

#include "pipeline/condition.h"
#include "pipeline/steps_reader.h"
#include "pipeline/yaml_writer.h"
#include "qt/tr.h"

#include <QDateTime>

namespace trainyard {
namespace {

// Whether a result came from the cache must not change the keys of the steps that look at it.
Json statusOf(const StepRecord& step)
{
    return {{"state", stateName(hasOutputs(step.state) ? State::Succeeded : step.state)},
            {"reason", hasOutputs(step.state) ? "" : step.reason}};
}

// Numbers keep their type and also their spelling, so that 3.10 does not become 3.1 in a command.
YamlNode valueAsWritten(const ArtifactStore& store, const Artifact& output)
{
    if (output.type != portTypeName(PortType::Value) ||
        !(output.value.is_number() || output.value.is_structured()))
        return yamlFrom(output.value);
    Problems problems;
    const auto written = parseYaml(trimmed(readRange(store.path(output.digest), 0, SIZE_MAX)), problems);
    // YAML refuses a little of JSON, such as an escaped surrogate pair.
    return written && problems.empty() && !written->isNull() ? *written : yamlFrom(output.value);
}

Parameters withValues(const ArtifactStore& store, const StepScope& around, const Step& step,
                      const RunRecord& run, State outcomeSoFar)
{
    std::map<std::string, std::map<std::string, YamlNode>> values; // by step and port
    Json statuses = Json::object();
    for (const auto& link : step.awaited) {
        const StepRecord& source = *around.sibling(link.step);
        statuses[link.step] = statusOf(source);
        if (const auto output = source.outputs.find(link.port); !link.port.empty())
            values[link.step][link.port] =
                output == source.outputs.end() ? yamlFrom({}) : valueAsWritten(store, output->second);
    }
    YamlEntries steps;
    for (const auto& [name, ports] : values)
        steps.emplace_back(name, yamlMap({ports.begin(), ports.end()}));
    const auto started = QDateTime::fromSecsSinceEpoch(static_cast<qint64>(run.started)).toUTC();
    return step.text->parameters.binding("steps", yamlMap(steps))
        .binding("status", yamlFrom(statuses))
        .binding("run", yamlFrom({{"id", run.id},
                                  {"pipeline", run.pipeline},
                                  {"started", started.toString(Qt::ISODate).toStdString()},
                                  {"state", stateName(outcomeSoFar)}}));
}

} // namespace

StepInputs StepScope::follow(const std::map<std::string, Link>& links) const
{
    StepInputs found;
    for (const auto& [port, link] : links) {
        const StepRecord* source = sibling(link.step);
        const Artifacts& outputs = source ? source->outputs : groupInputs.artifacts;
        if (const auto output = outputs.find(link.port); output != outputs.end()) {
            found.artifacts[port] = output->second;
            found.links[port] = source ? Json(prefix + link.text()) : groupInputs.links.at(link.port);
        }
    }
    return found;
}

StepScope::Prepared StepScope::prepare(const ArtifactStore& store, const Step& step, const RunRecord& run,
                                       State outcomeSoFar) const
{
    auto needed = step.inputs;
    for (const auto& link : step.awaited) {
        if (!link.port.empty())
            needed["steps." + link.text()] = link;
    }
    Prepared prepared{.inputs = follow(needed)};
    const bool chooses = step.type->runner == Runner::Flow && !step.group;
    const bool anyInput = !follow(step.inputs).artifacts.empty();
    for (const auto& [port, link] : needed) {
        const Port* declared = findPort(step.type->inputs, port);
        // The steps inside a group are skipped one by one, as they would be outside it.
        const bool passesOn =
            chooses || (step.group && step.inputs.contains(port) && port != step.group->listInput);
        const bool dispensable =
            (passesOn && anyInput) || (!chooses && step.always && (!declared || declared->optional));
        if (dispensable || prepared.inputs.artifacts.contains(port))
            continue;
        const StepRecord* source = sibling(link.step);
        return {.skipped = chooses ? Tr::tr("all of its inputs were skipped")
                           : source && source->state == State::Skipped
                               ? Tr::tr("%1 was skipped", link.step)
                               : Tr::tr("%1 was not made", link.text())};
    }
    std::erase_if(prepared.inputs.artifacts,
                  [&](const auto& input) { return !step.inputs.contains(input.first); });

    auto ready = std::make_shared<Step>(step);
    ready->id = prefix + step.id;
    if (step.incomplete || !step.condition.empty()) {
        const Parameters parameters = withValues(store, *this, step, run, outcomeSoFar);
        try {
            if (!step.condition.empty() && !holds(step.condition, [&](const TemplatePart& part) {
                    return parameters.valueOf(part)->toJson();
                }))
                return {.skipped = Tr::tr("its condition is false: %1", shortened(step.condition, 200))};
        } catch (const Error& error) {
            throw badInput(Tr::tr("its condition cannot be evaluated: %1", error.what()));
        }
        if (step.incomplete)
            *ready = readAgain(*ready, {step.text->entry, parameters, step.text->source});
    }
    std::erase_if(ready->inputs,
                  [&](const auto& input) { return !prepared.inputs.artifacts.contains(input.first); });
    prepared.step = std::move(ready);
    return prepared;
}

} // namespace trainyard
