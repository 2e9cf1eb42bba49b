#include "engine/engine_steps.h"
#include "engine/lineage.h"
#include "engine/registry/alias_guard.h"
#include "engine/registry/registration.h"
#include "engine/step_outputs.h"
#include "pipeline/model_name.h"
#include "pipeline/names.h"
#include "pipeline/tr.h"
#include "protocol/run_labels.h"
#include "store/access.h"
#include "store/durability.h"
#include "tasks/background.h"

#include <algorithm>

namespace trainyard {
namespace {

// The gate's verdict or, without one, the evaluation's metrics.
Json evidenceIn(const fs::path& folder, const VersionEvaluation& evaluation)
{
    constexpr auto kVerdict = "verdict.json";
    if (fs::exists(folder / kVerdict))
        return parseJson(readFile(folder / kVerdict), kVerdict);
    return {{"evaluation", evaluation.digest}, {"metrics", evaluation.metrics}};
}

// What the user's command last reported while it made the model.
Json reportedMetrics(Services& services, const std::string& run, const Registration& registration)
{
    Json metrics = Json::object();
    for (const auto& entry : registration.lineage) {
        const auto isTheModel = [&](const Json& output) {
            return plainText(output.at("digest")) == registration.candidate.digest;
        };
        if (!plainText(entry.at("uses")).starts_with("train.") &&
            std::ranges::any_of(entry.at("outputs"), isTheModel))
            metrics.update(lastMetricsOf(services, services.runs.step(run, entry.at("step"))));
    }
    return metrics;
}

void requireUnmovedBaseline(Registry& registry, const Registration& registration)
{
    const Json& verdict = registration.cause.evidence;
    const Json& model = member(verdict, "model");
    const Json& alias = member(verdict, "alias");
    if (registration.candidate.aliases.empty() || !model.is_string() || !alias.is_string())
        return;
    const std::string reference = phrase("%1@%2", plainText(model), plainText(alias));
    const Json& read = member(verdict, "baseline_version");
    const auto holder = registry.find(reference);
    if (holder ? read == holder->version || holder->digest == registration.candidate.digest : read.is_null())
        return;
    const auto nameOf = [&](const Json& version) {
        return version.is_null() ? Tr::tr("no version")
                                 : phrase("%1@%2", plainText(model), plainText(version));
    };
    throw Error(
        ErrorCode::Conflict,
        Tr::tr("%1 has moved from %2 to %3 since the gate read it, so nothing was registered. Run the "
               "pipeline again to compare with it as it is now.",
               reference, nameOf(read), nameOf(holder ? Json(holder->version) : Json())));
}

// Takes the aliases that the candidate may not have out of its list. Returns the reasons, by alias.
std::map<std::string, std::string> withholdAliases(Services& services, Registration& registration)
{
    ModelVersion& candidate = registration.candidate;
    const std::string evaluation =
        registration.evaluations.empty() ? "" : registration.evaluations.front().digest;
    std::map<std::string, std::string> withheld;
    std::erase_if(candidate.aliases, [&](const std::string& alias) {
        const auto holder =
            aliasFault(alias) ? std::nullopt : services.registry.find(phrase("%1@%2", candidate.name, alias));
        const std::string obstacle =
            holder ? aliasObstacle(services.artifacts, candidate.digest, evaluation, *holder) : "";
        if (holder && !obstacle.empty())
            withheld[alias] = Tr::tr(
                "The alias '%1' stays with %2, since this model cannot take its place: %3. A person can "
                "still move it.",
                alias, holder->reference(), obstacle);
        return !obstacle.empty();
    });
    return withheld;
}

ModelVersion registerForStep(Services& services, const std::string& run, Registration registration,
                             Strings& warnings)
{
    Registry& registry = services.registry;
    ModelVersion& candidate = registration.candidate;
    const auto known = registry.findByDigest(candidate.name, candidate.digest);
    // An engine that was killed had got this far, and whatever has been moved since then stays.
    if (known && registry.hasMovedAnAlias(candidate.step))
        return *known;
    requireUnmovedBaseline(registry, registration);
    const auto withheld = withholdAliases(services, registration);
    const Access::RunRights rights = Access(services.database).rightsOf(run);
    std::tie(registration.cause.author, registration.cause.mayPromote) =
        std::tie(rights.author, rights.mayPromote);
    registration.lineage = lineageOf(services, services.runs.step(candidate.step));
    if (registration.evaluations.empty())
        candidate.metrics = reportedMetrics(services, run, registration);
    // Each pass through a gate gives the same scores another verdict, and so another digest.
    for (const auto& earlier : known ? registry.evaluations(*known) : std::vector<VersionEvaluation>()) {
        std::erase_if(registration.evaluations, [&](const VersionEvaluation& evaluation) {
            return evaluation.table == earlier.table && evaluation.metrics == earlier.metrics;
        });
    }
    ModelVersion version = registerVersion(services, registration);
    for (const auto& [alias, reason] : withheld) {
        registry.recordRefusal(version.name, alias, version.digest, candidate.step, {{"summary", reason}});
        warnings.push_back(reason);
    }
    return version;
}

} // namespace

AttemptResult registerModel(const AttemptContext& context)
{
    Services& services = *context.services;
    const Json& with = context.step->with;
    Registration registration{{.name = with.at("name"),
                               .digest = context.inputs.at("model").digest,
                               .step = context.record.step,
                               .aliases = with.value("aliases", Strings()),
                               .description = with.value("description", ""),
                               .labels = tagsFromLabels(with.value("labels", Strings())),
                               .origin = {{"kind", "step"}}}};
    if (context.inputs.contains("evaluation")) {
        auto& evaluation = registration.evaluations.emplace_back(storedEvaluation(
            services.artifacts, context.inputs.at("evaluation").digest, registration.candidate.digest));
        evaluation.step = context.record.step;
        registration.cause.evidence = evidenceIn(context.input("evaluation"), evaluation);
    }
    syncNotedFiles();
    Strings warnings;
    const ModelVersion version =
        callOnMainThread([&] { return registerForStep(services, context.run, registration, warnings); });

    logLine(context, version.step == context.record.step
                         ? Tr::tr("Registered %1.", version.reference())
                         : Tr::tr("This model is already %1.", version.reference()));
    if (!version.aliases.empty())
        logLine(context, Tr::tr("Aliases: %1", join(version.aliases)));
    for (const auto& warning : warnings)
        logLine(context, std::string(kWorkerWarningPrefix) + warning);
    writeFile(context.output("version"), version.reference());
    return {.remarks = warnings.empty() ? Json() : Json{{"warnings", warnings}},
            .outputs = storeOutputs(context)};
}

} // namespace trainyard
