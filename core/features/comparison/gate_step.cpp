#include "features/comparison/challenge.h"
#include "features/comparison/feature.h"
#include "features/comparison/requirements.h"
#include "features/comparison/training_tables.h"
#include "features/registry/registration.h"
#include "qt/background.h"
#include "scheduler/engine_steps.h"
#include "scheduler/step_outputs.h"

namespace trainyard {
namespace {

constexpr auto kVerdictFile = "verdict.json";

Json readEvaluation(const AttemptContext& context)
{
    Json evaluation = parseJson(readFile(context.input("evaluation") / kEvaluationFile), kEvaluationFile);
    if (!member(evaluation, "metrics").is_object())
        throw badInput(Tr::tr("%1 has no `metrics`.", kEvaluationFile));
    return evaluation;
}

AttemptResult passWithVerdict(const AttemptContext& context, const GateVerdict& verdict)
{
    const fs::path folder = context.output("evaluation");
    const ArtifactStore& artifacts = context.storage->artifacts;
    fs::create_directories(folder);
    fs::copy(artifacts.path(context.inputs.at("evaluation").digest), folder, fs::copy_options::recursive);
    fs::remove(folder / kVerdictFile);
    writeFile(folder / kVerdictFile, jsonText(api::encode(verdict), 2) + "\n");
    return {.details = verdict.notes.empty() ? Json() : Json{{"warnings", verdict.notes}},
            .outputs = storeOutputs(context)};
}

AttemptResult gateModel(EventHub& events, const AttemptContext& context)
{
    const Json evaluation = readEvaluation(context);
    if (!context.step->with.contains("beat")) {
        const Strings unmet = unmetRequirements(context, evaluation, std::nullopt);
        if (!unmet.empty())
            return {State::Rejected, join(unmet, "; ")};
        return {.outputs = {{"evaluation", context.inputs.at("evaluation")}}};
    }

    const GateVerdict verdict = challengeAlias(context, evaluation);
    if (verdict.passed)
        return passWithVerdict(context, verdict);
    if (verdict.model.empty())
        return {State::Rejected, verdict.summary};
    Storage& storage = *context.storage;
    callOnMainThread([&] {
        storage.registry.recordRefusal(verdict.model, verdict.alias, verdict.candidate.value_or(""),
                                       context.record.step, api::encode(verdict));
        events.modelsChanged();
    });
    return {State::Rejected, verdict.summary};
}

} // namespace

void addComparisonSteps(Extensions& extensions, EventHub& events)
{
    extensions.handlers["model.gate"].run = std::bind_front(gateModel, std::ref(events));
    for (const char* type : {"model.evaluate", "predictions.evaluate"})
        extensions.handlers[type].completeJob = [](const AttemptContext& context, WorkerJob& job) {
            addTrainingTables(*context.storage, job);
        };
}

} // namespace trainyard
