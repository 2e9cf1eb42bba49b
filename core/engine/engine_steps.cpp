#include "engine/engine_steps.h"

#include "engine/step_outputs.h"
#include "engine/step_processes.h"
#include "pipeline/requirement.h"
#include "pipeline/tr.h"
#include "protocol/worker_job.h"
#include "tasks/background.h"

namespace trainyard {
namespace {

void log(const AttemptContext& context, const std::string& line)
{
    appendToFile(context.processFiles(0).log(), line + "\n");
}

Json readEvaluation(const AttemptContext& context)
{
    Json evaluation = parseJson(readFile(context.input("evaluation") / kEvaluationFile), kEvaluationFile);
    if (!member(evaluation, "metrics").is_object())
        throw badInput(Tr::tr("%1 has no `metrics`.", kEvaluationFile));
    return evaluation;
}

AttemptResult bringFileIn(const AttemptContext& context)
{
    const FileTree tree = context.job->submission.filesOf(*context.step).at("path");
    context.services->artifacts.assemble(tree);
    log(context, Tr::tr("%1: %2 bytes", context.step->files.at("path").path, tree.size()));
    return {.outputs = {{"file", {portTypeName(PortType::File), tree.digest(), tree.size()}}}};
}

AttemptResult gate(const AttemptContext& context)
{
    const Json metrics = readEvaluation(context).at("metrics");
    Strings unmet;
    for (const auto& text : context.step->with.at("require")) {
        const Requirement requirement = Requirement::parse(plainText(text));
        if (!metrics.contains(requirement.metric)) {
            throw badInput(Tr::tr("The evaluation has no metric '%1'.", requirement.metric) +
                           suggestion(requirement.metric, keysOf(metrics.get_ref<const Json::object_t&>())));
        }
        const double value = decodeNumber(metrics.at(requirement.metric));
        const bool met = requirement.isMetBy(value);
        // Rounding must not make a refused value look as if it met its bound.
        const std::string shown =
            roundedText(value) == roundedText(requirement.bound) ? numberText(value) : roundedText(value);
        const std::string verdict =
            met ? Tr::tr("%1 is %2, which meets %3", requirement.metric, shown, requirement.text())
                : Tr::tr("%1 is %2, which does not meet %3", requirement.metric, shown, requirement.text());
        log(context, verdict);
        if (!met)
            unmet.push_back(verdict);
    }
    if (!unmet.empty())
        return {State::Rejected, join(unmet, "; ")};
    return {.outputs = {{"evaluation", context.inputs.at("evaluation")}}};
}

AttemptResult registerModel(const AttemptContext& context)
{
    const Json& with = context.step->with;
    ModelVersion candidate{.name = with.at("name"),
                           .digest = context.inputs.at("model").digest,
                           .step = context.record.step,
                           .aliases = with.value("aliases", Strings())};
    if (context.inputs.contains("evaluation")) {
        const Json evaluation = readEvaluation(context);
        if (evaluation.value("model", candidate.digest) != candidate.digest)
            throw badInput(Tr::tr("The evaluation is of another model than the one at the input `model`."));
        candidate.evaluation = context.inputs.at("evaluation").digest;
        for (const auto& [name, value] : evaluation.at("metrics").items())
            candidate.metrics[name] = encodeNumber(decodeNumber(value));
    }
    Services& services = *context.services;
    const ModelVersion version = callOnMainThread([&] { return services.registry.add(candidate); });
    services.events.publish({}, [] { return Json{{"type", "models"}}; });

    const std::string reference = phrase("%1@%2", version.name, version.version);
    log(context, version.step == candidate.step ? Tr::tr("Registered %1.", reference)
                                                : Tr::tr("This model is already %1.", reference));
    if (!version.aliases.empty())
        log(context, Tr::tr("Aliases: %1", join(version.aliases)));
    writeFile(context.output("version"), reference);
    return {.outputs = storeOutputs(context)};
}

} // namespace

AttemptResult runEngineStep(const AttemptContext& context)
{
    static const std::map<std::string, AttemptResult (*)(const AttemptContext&)> steps = {
        {"file", bringFileIn}, {"model.gate", gate}, {"model.register", registerModel}};
    // An engine that was killed may have left this attempt half done.
    prepareAttempt(context);
    try {
        return steps.at(context.step->uses)(context);
    } catch (const Error& error) {
        log(context, std::string(kWorkerErrorPrefix) + error.what());
        throw;
    }
}

} // namespace trainyard
