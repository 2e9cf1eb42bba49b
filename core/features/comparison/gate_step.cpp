#include "features/comparison/challenge.h"
#include "features/comparison/requirements.h"
#include "features/registry/registration.h"
#include "qt/background.h"
#include "scheduler/engine_steps.h"
#include "scheduler/step_outputs.h"

namespace trainyard {
namespace {

constexpr auto kVerdictFile = "verdict.json";

AttemptResult passWithVerdict(const AttemptContext& context, const Json& verdict)
{
    const fs::path folder = context.output("evaluation");
    const ArtifactStore& artifacts = context.services->artifacts;
    fs::create_directories(folder);
    fs::copy(artifacts.path(context.inputs.at("evaluation").digest), folder, fs::copy_options::recursive);
    fs::remove(folder / kVerdictFile);
    writeFile(folder / kVerdictFile, jsonText(verdict, 2) + "\n");
    return {.details = verdict.at("notes").empty() ? Json() : Json{{"warnings", verdict.at("notes")}},
            .outputs = storeOutputs(context)};
}

} // namespace

AttemptResult gateModel(const AttemptContext& context)
{
    const Json evaluation = readEvaluation(context);
    if (!context.step->with.contains("beat")) {
        const Strings unmet = unmetRequirements(context, evaluation, {});
        if (!unmet.empty())
            return {State::Rejected, join(unmet, "; ")};
        return {.outputs = {{"evaluation", context.inputs.at("evaluation")}}};
    }

    const Json verdict = challengeAlias(context, evaluation);
    if (verdict.at("passed") == true)
        return passWithVerdict(context, verdict);
    Services& services = *context.services;
    callOnMainThread([&] {
        const Json& model = verdict.at("candidate");
        services.registry.recordRefusal(verdict.at("model"), verdict.at("alias"),
                                        model.is_null() ? "" : plainText(model), context.record.step,
                                        verdict);
        publishRegistry(services);
    });
    return {State::Rejected, verdict.at("summary")};
}

} // namespace trainyard
