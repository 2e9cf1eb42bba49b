#include "contract/run_labels.h"
#include "features/registry/alias_guard.h"
#include "features/registry/feature.h"
#include "features/registry/lineage.h"
#include "features/registry/registration.h"
#include "features/registry/thresholds.h"
#include "pipeline/endpoint_options.h"
#include "pipeline/instance_names.h"
#include "pipeline/model_name.h"
#include "pipeline/names.h"
#include "pipeline/plan.h"
#include "qt/background.h"
#include "qt/tr.h"
#include "scheduler/engine_steps.h"
#include "scheduler/step_outputs.h"
#include "store/access.h"
#include "store/durability.h"
#include "store/notice_store.h"

#include "contract/training_steps.h"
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
Json reportedMetrics(Storage& storage, const std::string& run, const Registration& registration)
{
    Json metrics = Json::object();
    for (const auto& entry : registration.lineage) {
        const auto isTheModel = [&](const Json& output) {
            return plainText(output.at("digest")) == registration.candidate.digest;
        };
        if (!isBuiltInTrainer(plainText(entry.at("uses"))) &&
            std::ranges::any_of(entry.at("outputs"), isTheModel))
            metrics.update(lastMetricsOf(storage, storage.runs.step(run, entry.at("step"))));
    }
    return metrics;
}

void requireUnmovedBaseline(Registry& registry, const Registration& registration)
{
    const Json& verdict = registration.cause.evidence;
    const Json& model = member(verdict, "model");
    const Json& alias = member(verdict, "alias");
    if (registration.candidate.aliases.empty() || !model.is_string() || plainText(model).empty() ||
        !alias.is_string())
        return;
    const std::string reference = phrase("%1@%2", plainText(model), plainText(alias));
    const Json& read = member(verdict, "baseline_version");
    const auto holder = registry.find(reference);
    const ModelVersion& candidate = registration.candidate;
    // A gate that names another model, which does not exist, has compared with nothing.
    for (const auto& own : !holder && plainText(model) != candidate.name ? candidate.aliases : Strings()) {
        if (const auto rival = registry.find(phrase("%1@%2", candidate.name, own));
            rival && rival->digest != candidate.digest)
            throw badInput(Tr::tr(
                "The gate's `beat` is %1, which does not exist, so it has not compared this model with "
                "%2@%3. Nothing was registered.",
                reference, candidate.name, own));
    }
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

using AliasReasons = std::map<std::string, std::string>;

// Why the candidate may not have some of its aliases. It reads models' files, so it is not for the main
// thread.
AliasReasons aliasObstacles(Storage& storage, const AliasVeto& veto, const Registration& registration)
{
    const ModelVersion& candidate = registration.candidate;
    const std::string evaluation =
        registration.evaluations.empty() ? "" : registration.evaluations.front().digest;

    AliasReasons reasons;
    for (const auto& alias : candidate.aliases) {
        const std::string reference = phrase("%1@%2", candidate.name, alias);
        const auto holder = callOnMainThread(
            [&] { return aliasFault(alias) ? std::nullopt : storage.registry.find(reference); });
        if (!holder || holder->digest == candidate.digest)
            continue;
        std::string obstacle = aliasObstacle(storage.artifacts, candidate.digest, evaluation, *holder);
        if (obstacle.empty())
            obstacle = veto(storage, reference, candidate.digest);
        if (!obstacle.empty())
            reasons[alias] = Tr::tr(
                "The alias '%1' stays with %2, since this model cannot take its place: %3. A person can "
                "still move it.",
                alias, holder->reference(), obstacle);
    }
    return reasons;
}

// Whether the step's version goes on to a model.deploy beside it that starts a rollout.
bool feedsRollout(const AttemptContext& context)
{
    const Pipeline& pipeline = context.job->pipeline;
    const std::string own = withoutNumbers(context.step->id);
    const Plan plan(pipeline, context.job->submission.until);
    bool feeds = false;
    pipeline.visitSteps([&](const Step& step) {
        const std::string id = withoutNumbers(step.id);
        const std::string group = id.substr(0, id.rfind('/') + 1);
        feeds =
            feeds || (step.uses == "model.deploy" && isRollout(step.with) && !step.with.contains("model") &&
                      step.inputs.contains("version") && group + step.inputs.at("version").step == own &&
                      plan.isWanted(pipeline.indices.at(outermostStep(step.id))));
    });
    return feeds;
}

struct AliasPlan {
    AliasReasons withheld;
    bool leavesToRollout = false;
    Strings proposed;
};

ModelVersion registerForStep(Storage& storage, EventHub& events, const std::string& run,
                             Registration registration, AliasPlan& aliases)
{
    Registry& registry = storage.registry;
    ModelVersion& candidate = registration.candidate;
    const auto known = registry.findByDigest(candidate.name, candidate.digest);
    // An engine that was killed had got this far, and whatever has been moved since then stays.
    if (known && registry.hasMovedAnAlias(candidate.step))
        return *known;
    requireUnmovedBaseline(registry, registration);
    const std::string block = registry.blockOf(candidate.digest);
    std::erase_if(candidate.aliases, [&](const std::string& alias) {
        const auto holder =
            aliasFault(alias) ? std::nullopt : registry.find(phrase("%1@%2", candidate.name, alias));
        if (holder && holder->digest == candidate.digest)
            return false;
        if (!block.empty())
            aliases.withheld[alias] =
                Tr::tr("The alias '%1' does not move. %2, and this is the same model. It stays out "
                       "until a person runs `trainyard models allow`.",
                       alias, block);
        if (holder && aliases.leavesToRollout && !aliases.withheld.contains(alias))
            aliases.proposed.push_back(alias);
        return aliases.withheld.contains(alias) || contains(aliases.proposed, alias);
    });
    const Access::RunRights rights = Access(storage.database).rightsOf(run);
    std::tie(registration.cause.author, registration.cause.mayPromote) =
        std::tie(rights.author, rights.mayPromote);
    registration.lineage = lineageOf(storage, storage.runs.step(candidate.step));
    if (registration.evaluations.empty())
        candidate.metrics = reportedMetrics(storage, run, registration);
    // Each pass through a gate gives the same scores another verdict, and so another digest.
    for (const auto& earlier : known ? registry.evaluations(*known) : std::vector<VersionEvaluation>()) {
        std::erase_if(registration.evaluations, [&](const VersionEvaluation& evaluation) {
            return evaluation.table == earlier.table && evaluation.metrics == earlier.metrics;
        });
    }
    ModelVersion version;
    storage.database.transaction([&] {
        version = registerVersion(storage, events, registration);
        registration.cause.step = candidate.step;
        for (const auto& alias : aliases.proposed)
            registry.propose(version, alias, registration.cause);
        for (const auto& [alias, reason] : aliases.withheld) {
            registry.recordRefusal(version.name, alias, version.digest, candidate.step,
                                   {{"summary", reason}});
            NoticeStore(storage.database)
                .add(NoticeKind::Refused, run, phrase("%1: %2", version.reference(), reason),
                     phrase("step %1 %2", candidate.step, alias));
        }
    });
    return version;
}

AttemptResult registerModel(EventHub& events, const AliasVeto& veto, const AttemptContext& context)
{
    Storage& storage = *context.storage;
    const Json& with = context.step->with;
    Registration registration{{.name = with.at("name"),
                               .digest = context.inputs.at("model").digest,
                               .step = context.record.step,
                               .aliases = with.value("aliases", Strings()),
                               .description = with.value("description", ""),
                               .labels = tagsFromLabels(with.value("labels", Strings())),
                               .origin = {.kind = api::OriginKind::Step}}};
    if (context.inputs.contains("evaluation")) {
        auto& evaluation = registration.evaluations.emplace_back(storedEvaluation(
            storage.artifacts, context.inputs.at("evaluation").digest, registration.candidate.digest));
        evaluation.step = context.record.step;
        registration.cause.evidence = evidenceIn(context.input("evaluation"), evaluation);
    }
    if (with.contains("threshold"))
        registration.candidate.threshold =
            thresholdFor(storage, registration.candidate.digest,
                         registration.evaluations.empty() ? "" : registration.evaluations.front().positive,
                         with.at("threshold"));
    syncNotedFiles();
    AliasPlan aliases{aliasObstacles(storage, veto, registration), feedsRollout(context)};
    const ModelVersion version = callOnMainThread(
        [&] { return registerForStep(storage, events, context.run, registration, aliases); });

    logLine(context, version.step == context.record.step
                         ? Tr::tr("Registered %1.", version.reference())
                         : Tr::tr("This model is already %1.", version.reference()));
    if (!version.aliases.empty())
        logLine(context, Tr::tr("Aliases: %1", join(version.aliases)));
    if (version.threshold)
        logLine(context, Tr::tr("It predicts '%1' above a probability of %2.", version.threshold->positive,
                                version.threshold->value));
    if (!aliases.proposed.empty())
        logLine(context, Tr::tr("These move when its rollout has ended well: %1", join(aliases.proposed)));
    Strings warnings;
    for (const auto& [alias, reason] : aliases.withheld)
        logLine(context, std::string(kWorkerWarningPrefix) + warnings.emplace_back(reason));
    writeFile(context.output("version"), version.reference());
    return {.details = warnings.empty() ? Json() : Json{{"warnings", warnings}},
            .outputs = storeOutputs(context)};
}

} // namespace

void addRegisterStep(Extensions& extensions, EventHub& events, const AliasVeto& veto)
{
    extensions.handlers["model.register"].run = std::bind_front(registerModel, std::ref(events), veto);
}

} // namespace trainyard
