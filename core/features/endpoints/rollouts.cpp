#include "features/endpoints/rollouts.h"

#include "base/clock.h"
#include "contract/model_reference.h"
#include "features/endpoints/endpoint_calls.h"
#include "features/endpoints/endpoint_update.h"
#include "features/endpoints/endpoints.h"
#include "features/registry/registration.h"
#include "qt/background.h"
#include "qt/tr.h"
#include "store/notice_store.h"

namespace trainyard {
namespace {

using enum RolloutState;

// It changes when labels arrive, and is empty before the first.
std::string labelsStamp(const fs::path& folder)
{
    const auto size = sizeOrZero(folder / kLabelledRowsFile);
    return size == 0 ? "" : toText(size);
}

void giveAllTraffic(Storage& storage, const RolloutRecord& rollout, const ModelVersion& candidate,
                    const ChangeCause& cause)
{
    auto plan = EndpointState::read(storage.database, rollout.endpoint).value_or(EndpointState());
    std::string model = rollout.plan.model;
    for (const auto& alias : rollout.plan.aliases) {
        storage.registry.setAlias(candidate, alias, cause);
        if (const std::string reference = phrase("%1@%2", candidate.name, alias); plan.follows(reference))
            model = reference;
    }
    plan.record.traffic = {api::TrafficShare{model, 100}};
    EndpointStore(storage.database).save(plan.record);
}

// The rollout goes on against what there is now, with its evidence begun anew.
void restart(Storage& storage, RolloutRecord rollout, const std::string& candidate,
             const std::string& champion)
{
    EndpointStore store(storage.database);
    const bool stale = champion != rollout.plan.champion;
    const bool getsLabels = !labelsStamp(storage.workspace.root() / "endpoints" / rollout.endpoint).empty();
    const bool goesOn = !stale || getsLabels || rollout.plan.rules.at("promote") == "manual";
    if (rollout.state == Running || !goesOn) {
        store.end(rollout, Replaced,
                  stale ? Tr::tr("The champion has changed to %1.", champion)
                        : Tr::tr("%1 has moved to %2.", rollout.plan.model, candidate));
        rollout.id = 0;
    }
    if (!goesOn)
        return;
    rollout.plan.needsLabels = rollout.plan.needsLabels || stale;
    std::tie(rollout.plan.candidate, rollout.plan.champion) = std::tie(candidate, champion);
    std::tie(rollout.state, rollout.started, rollout.evidence) = std::tuple(Running, now(), std::nullopt);
    store.save(rollout);
}

// Returns whether it still stands.
bool review(Storage& storage, const EndpointState& plan, const RolloutRecord& rollout, bool hasItsTurn)
{
    EndpointStore store(storage.database);
    const auto candidate = storage.registry.find(rollout.plan.model);
    const std::string champion = storage.registry.resolve(plan.mainModel()).reference();
    const std::string block = candidate ? storage.registry.blockOf(candidate->digest) : "";
    if (!candidate)
        store.end(rollout, Replaced, Tr::tr("There is no %1 any more.", rollout.plan.model));
    else if (candidate->reference() == champion)
        store.end(rollout, Promoted, Tr::tr("%1 has been moved to it.", plan.mainModel()));
    else if (!block.empty())
        store.end(rollout, Withdrawn, block + ".");
    else if (hasItsTurn && (rollout.state == Waiting || candidate->reference() != rollout.plan.candidate ||
                            champion != rollout.plan.champion))
        restart(storage, rollout, candidate->reference(), champion);
    return store.rollout(rollout.endpoint, Running).has_value();
}

// Whether it has another alias that came by a decision of its own, as a champion has that is also staged.
bool standsElsewhere(Registry& registry, const ModelVersion& version, std::int64_t undoneStep)
{
    return std::ranges::any_of(version.aliases, [&](const std::string& alias) {
        const auto move = registry.aliasAt(version.name, alias, HUGE_VAL);
        return alias != kDefaultAlias && move && (undoneStep == 0 || move->cause.step != undoneStep);
    });
}

Strings withdrawProposals(Storage& storage, EventHub& events, const std::string& name,
                          const std::string& alias, const ChangeCause& cause, Strings& endpoints)
{
    EndpointStore store(storage.database);
    Strings withdrawn;
    for (const auto& endpoint : store.all()) {
        for (const RolloutState state : {Running, Waiting}) {
            const auto rollout = store.rollout(endpoint.name, state);
            if (!rollout || !rollout->plan.proposed || ModelReference(rollout->plan.candidate).name != name ||
                !contains(rollout->plan.aliases, alias))
                continue;
            if (!cause.mayPromote)
                throw Error(ErrorCode::Forbidden, Tr::tr("Only a promoter may withdraw the rollout of %1.",
                                                         rollout->plan.candidate));
            endRollout(storage, events, *rollout, {Withdrawn, Tr::tr("%1@%2 was rolled back.", name, alias)},
                       cause);
            withdrawn.push_back(rollout->plan.candidate);
            if (state == Running)
                endpoints.push_back(endpoint.name);
        }
    }
    return withdrawn;
}

RolloutRecord withNewEvidence(const Workspace& workspace, RolloutRecord rollout, const EndpointConfig& config)
{
    const std::string stamp = labelsStamp(config.folder);
    const bool newLabels = !rollout.evidence || stamp != rollout.labelsStamp;
    Json report = runEndpointJob(
        workspace,
        {"endpoint.judge",
         {{"rules", rollout.plan.rules}, {"started", rollout.started}, {"new_labels", newLabels}}},
        config);
    // The job scores the labels only when there are new ones.
    if (!newLabels)
        report["labels"] = api::encode(rollout.evidence->labels);
    rollout.evidence = api::decodeReport<api::RolloutEvidence>(report);
    rollout.labelsStamp = stamp;
    return rollout;
}

} // namespace

void endRollout(Storage& storage, EventHub& events, const RolloutRecord& rollout,
                const RolloutDecision& decision, const std::optional<ChangeCause>& person)
{
    const ModelVersion candidate = storage.registry.resolve(rollout.plan.candidate);
    const std::string news =
        decision.state == Promoted ? Tr::tr("%1 was promoted at %2.", candidate.reference(), rollout.endpoint)
        : decision.state == Withdrawn
            ? Tr::tr("%1 was withdrawn from %2.", candidate.reference(), rollout.endpoint)
            : Tr::tr("The rollout of %1 at %2 has expired.", candidate.reference(), rollout.endpoint);
    ChangeCause cause = person.value_or(
        ChangeCause{.step = rollout.plan.step, .author = rollout.plan.author, .mayPromote = true});
    cause.evidence = {{"summary", phrase("%1 %2", news, decision.reason)},
                      {"rollout", api::encode(rollout.evidence)}};
    storage.database.transaction([&] {
        EndpointStore(storage.database).end(rollout, decision.state, decision.reason);
        if (decision.state == Promoted)
            giveAllTraffic(storage, rollout, candidate, cause);
        else if (decision.state == Withdrawn)
            storage.registry.withdraw(candidate, rollout.endpoint, cause);
        if (!person)
            NoticeStore(storage.database)
                .add(decision.state == Promoted ? NoticeKind::Promoted : NoticeKind::Withdrawn,
                     rollout.endpoint, cause.evidence.at("summary"));
    });
    events.modelsChanged();
}

void reviewRollouts(Storage& storage, const std::string& endpoint)
{
    storage.database.transaction([&] {
        const auto plan = EndpointState::read(storage.database, endpoint);
        const bool taken = plan && plan->running && review(storage, *plan, *plan->running, true);
        if (plan && plan->waiting)
            review(storage, *plan, *plan->waiting, !taken);
    });
}

RolledBack rollBackAlias(Storage& storage, EventHub& events, const std::string& name,
                         const std::string& alias, std::optional<std::int64_t> from, const ChangeCause& cause)
{
    Registry& registry = storage.registry;
    const std::string reference = phrase("%1@%2", name, alias);
    const auto undone = registry.find(reference);
    const auto lastMove = registry.aliasAt(name, alias, HUGE_VAL);
    RolledBack result;
    storage.database.transaction([&] {
        if (undone && from.value_or(undone->version) == undone->version)
            result.withdrawn = withdrawProposals(storage, events, name, alias, cause, result.endpoints);
        result.holder = result.withdrawn.empty() ? registry.rollBack(name, alias, from, cause)
                                                 : registry.resolve(reference);
        if (!undone || !lastMove || undone->version == result.holder.version)
            return;
        const bool losesAll =
            !standsElsewhere(registry, registry.resolve(undone->reference()), lastMove->cause.step);
        EndpointStore store(storage.database);
        for (auto& endpoint : store.all()) {
            for (auto& share : endpoint.traffic) {
                const bool pinned = losesAll && share.model == undone->reference();
                if (pinned || share.model == reference)
                    result.endpoints.push_back(endpoint.name);
                if (pinned)
                    share.model = result.holder.reference();
            }
            store.save(endpoint);
        }
    });
    events.modelsChanged();
    return result;
}

bool judgeRollout(Endpoints& endpoints, const std::string& endpoint)
{
    const auto running = [&] {
        return EndpointStore(endpoints.storage().database).rollout(endpoint, Running);
    };
    const auto [rollout, config] =
        callOnMainThread([&] { return std::pair(running(), endpoints.config(endpoint)); });
    if (!rollout || config.rollout.id != servedIdOf(*rollout))
        return false;
    const std::string refusal = refusalOfConfig(config);
    const RolloutRecord judged =
        refusal.empty() ? withNewEvidence(endpoints.storage().workspace, *rollout, config) : *rollout;

    return callOnMainThread([&, id = rollout->id] {
        auto current = running();
        if (!current || current->id != id || endpoints.isChanging(endpoint))
            return false;
        current->evidence = judged.evidence;
        current->labelsStamp = judged.labelsStamp;
        EndpointStore(endpoints.storage().database).save(*current);
        const RolloutDecision decision = refusal.starts_with(current->plan.candidate + " ")
                                             ? RolloutDecision{Expired, refusal}
                                             : decideRollout(*current, now());
        if (decision.state != Running)
            endRollout(endpoints.storage(), endpoints.events(), *current, decision);
        return decision.state != Running;
    });
}

void decideByHand(Endpoints& endpoints, const std::string& endpoint, RolloutState state,
                  const std::string& candidate, const ChangeCause& cause)
{
    betweenChanges(endpoints, endpoint, [&] {
        endpoints.config(endpoint);
        const auto rollout = EndpointStore(endpoints.storage().database).rollout(endpoint, Running);
        if (!rollout || (!candidate.empty() && candidate != rollout->plan.candidate))
            throw Error(ErrorCode::Conflict, rollout ? Tr::tr("The rollout at %1 is of %2 by now.", endpoint,
                                                              rollout->plan.candidate)
                                                     : Tr::tr("No rollout is running at %1.", endpoint));
        endRollout(endpoints.storage(), endpoints.events(), *rollout,
                   {state, cause.note.empty() ? Tr::tr("A person decided so.") : cause.note}, cause);
    });
    awaitStoredState(endpoints, endpoint);
}

} // namespace trainyard
