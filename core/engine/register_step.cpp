#include "engine/engine_steps.h"
#include "engine/step_outputs.h"
#include "pipeline/tr.h"
#include "tasks/background.h"

namespace trainyard {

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
    logLine(context, version.step == candidate.step ? Tr::tr("Registered %1.", reference)
                                                    : Tr::tr("This model is already %1.", reference));
    if (!version.aliases.empty())
        logLine(context, Tr::tr("Aliases: %1", join(version.aliases)));
    writeFile(context.output("version"), reference);
    return {.outputs = storeOutputs(context)};
}

} // namespace trainyard
