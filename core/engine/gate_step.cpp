#include "engine/engine_steps.h"
#include "engine/evidence/challenge.h"
#include "engine/registry/registration.h"
#include "engine/registry/registry_views.h"
#include "engine/step_outputs.h"
#include "pipeline/requirement.h"
#include "pipeline/tr.h"
#include "tasks/background.h"

namespace trainyard {
namespace {

constexpr auto kVerdictFile = "verdict.json";

Strings unmetRequirements(const AttemptContext& context, const Json& evaluation)
{
    const Json& metrics = evaluation.at("metrics");
    const std::string positive = positiveClassIn(evaluation);
    Strings unmet;
    for (const auto& text : member(context.step->with, "require")) {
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
        std::string verdict =
            met ? Tr::tr("%1 is %2, which meets %3", requirement.metric, shown, requirement.text())
                : Tr::tr("%1 is %2, which does not meet %3", requirement.metric, shown, requirement.text());
        if (!positive.empty() && contains(Strings{"precision", "recall", "f1", "pr_auc"}, requirement.metric))
            verdict += Tr::tr(" (positive class '%1')", positive);
        logLine(context, verdict);
        if (!met)
            unmet.push_back(verdict);
    }
    return unmet;
}

AttemptResult passWithVerdict(const AttemptContext& context, const Json& verdict)
{
    const fs::path folder = context.output("evaluation");
    const ArtifactStore& artifacts = context.services->artifacts;
    fs::create_directories(folder);
    fs::copy(artifacts.path(context.inputs.at("evaluation").digest), folder, fs::copy_options::recursive);
    fs::remove(folder / kVerdictFile);
    writeFile(folder / kVerdictFile, jsonText(verdict, 2) + "\n");
    return {.remarks = verdict.at("notes").empty() ? Json() : Json{{"warnings", verdict.at("notes")}},
            .outputs = storeOutputs(context)};
}

} // namespace

AttemptResult gateModel(const AttemptContext& context)
{
    const Json evaluation = readEvaluation(context);
    const Strings unmet = unmetRequirements(context, evaluation);
    if (!context.step->with.contains("beat")) {
        if (!unmet.empty())
            return {State::Rejected, join(unmet, "; ")};
        return {.outputs = {{"evaluation", context.inputs.at("evaluation")}}};
    }

    const Json verdict = challengeAlias(context, evaluation, unmet);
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
