#include "features/endpoints/rollouts.h"

#include "base/clock.h"
#include "contract/model_reference.h"
#include "features/endpoints/endpoint_calls.h"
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

void giveAllTraffic(Services& services, const Rollout& rollout, const ModelVersion& candidate,
                    const ChangeCause& cause)
{
    auto plan = EndpointState::read(services.database, rollout.endpoint).value_or(EndpointState());
    std::string model = rollout.plan.model;
    for (const auto& alias : rollout.plan.aliases) {
        services.registry.setAlias(candidate, alias, cause);
        if (const std::string reference = phrase("%1@%2", candidate.name, alias); plan.follows(reference))
            model = reference;
    }
    plan.record.traffic = Json::array({{{"model", model}, {"percent", 100}}});
    EndpointStore(services.database).save(plan.record);
}

// The rollout goes on against what there is now, with its evidence begun anew.
void restart(Services& services, Rollout rollout, const std::string& candidate, const std::string& champion)
{
    EndpointStore store(services.database);
    const bool stale = champion != rollout.plan.champion;
    const bool getsLabels = !labelsStamp(services.workspace.root() / "endpoints" / rollout.endpoint).empty();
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
    std::tie(rollout.state, rollout.started, rollout.evidence) = std::tuple(Running, now(), Json());
    store.save(rollout);
}

// Returns whether it still stands.
bool review(Services& services, const EndpointState& plan, const Rollout& rollout, bool hasItsTurn)
{
    EndpointStore store(services.database);
    const auto candidate = services.registry.find(rollout.plan.model);
    const std::string champion = services.registry.resolve(plan.mainModel()).reference();
    const std::string block = candidate ? services.registry.blockOf(candidate->digest) : "";
    if (!candidate)
        store.end(rollout, Replaced, Tr::tr("There is no %1 any more.", rollout.plan.model));
    else if (candidate->reference() == champion)
        store.end(rollout, Promoted, Tr::tr("%1 has been moved to it.", plan.mainModel()));
    else if (!block.empty())
        store.end(rollout, Withdrawn, block + ".");
    else if (hasItsTurn && (rollout.state == Waiting || candidate->reference() != rollout.plan.candidate ||
                            champion != rollout.plan.champion))
        restart(services, rollout, candidate->reference(), champion);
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

Strings withdrawProposals(Services& services, const std::string& name, const std::string& alias,
                          const ChangeCause& cause, Strings& endpoints)
{
    EndpointStore store(services.database);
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
            endRollout(services, *rollout, {Withdrawn, Tr::tr("%1@%2 was rolled back.", name, alias)}, cause);
            withdrawn.push_back(rollout->plan.candidate);
            if (state == Running)
                endpoints.push_back(endpoint.name);
        }
    }
    return withdrawn;
}

Json gatherEvidence(Services& services, const Rollout& rollout, const EndpointConfig& config)
{
    const std::string stamp = labelsStamp(config.folder);
    const bool newLabels = stamp != plainText(member(rollout.evidence, "labels_stamp"));
    Json evidence = runEndpointJob(
        services,
        {"endpoint.judge",
         {{"rules", rollout.plan.rules}, {"started", rollout.started}, {"new_labels", newLabels}}},
        config);
    evidence.emplace("labels", member(rollout.evidence, "labels"));
    evidence["labels_stamp"] = stamp;
    return evidence;
}

} // namespace

void endRollout(Services& services, const Rollout& rollout, const RolloutDecision& decision,
                const std::optional<ChangeCause>& person)
{
    const ModelVersion candidate = services.registry.resolve(rollout.plan.candidate);
    const std::string news =
        decision.state == Promoted ? Tr::tr("%1 was promoted at %2.", candidate.reference(), rollout.endpoint)
        : decision.state == Withdrawn
            ? Tr::tr("%1 was withdrawn from %2.", candidate.reference(), rollout.endpoint)
            : Tr::tr("The rollout of %1 at %2 has expired.", candidate.reference(), rollout.endpoint);
    ChangeCause cause = person.value_or(
        ChangeCause{.step = rollout.plan.step, .author = rollout.plan.author, .mayPromote = true});
    cause.evidence = {{"summary", phrase("%1 %2", news, decision.reason)},
                      {"rollout", rolloutView(rollout, now()).at("evidence")}};
    services.database.transaction([&] {
        EndpointStore(services.database).end(rollout, decision.state, decision.reason);
        if (decision.state == Promoted)
            giveAllTraffic(services, rollout, candidate, cause);
        else if (decision.state == Withdrawn)
            services.registry.withdraw(candidate, rollout.endpoint, cause);
        if (!person)
            NoticeStore(services.database)
                .add(decision.state == Promoted ? NoticeKind::Promoted : NoticeKind::Withdrawn,
                     rollout.endpoint, cause.evidence.at("summary"));
    });
    publishRegistry(services);
}

void reviewRollouts(Services& services, const std::string& endpoint)
{
    services.database.transaction([&] {
        const auto plan = EndpointState::read(services.database, endpoint);
        const bool taken = plan && plan->running && review(services, *plan, *plan->running, true);
        if (plan && plan->waiting)
            review(services, *plan, *plan->waiting, !taken);
    });
}

RolledBack rollBackAlias(Services& services, const std::string& name, const std::string& alias,
                         std::optional<std::int64_t> from, const ChangeCause& cause)
{
    Registry& registry = services.registry;
    const std::string reference = phrase("%1@%2", name, alias);
    const auto undone = registry.find(reference);
    const auto lastMove = registry.aliasAt(name, alias, HUGE_VAL);
    RolledBack result;
    services.database.transaction([&] {
        if (undone && from.value_or(undone->version) == undone->version)
            result.withdrawn = withdrawProposals(services, name, alias, cause, result.endpoints);
        result.holder = result.withdrawn.empty() ? registry.rollBack(name, alias, from, cause)
                                                 : registry.resolve(reference);
        if (!undone || !lastMove || undone->version == result.holder.version)
            return;
        const bool losesAll =
            !standsElsewhere(registry, registry.resolve(undone->reference()), lastMove->cause.step);
        EndpointStore store(services.database);
        for (auto& endpoint : store.all()) {
            for (auto& share : endpoint.traffic) {
                const bool pinned = losesAll && plainText(share.at("model")) == undone->reference();
                if (pinned || plainText(share.at("model")) == reference)
                    result.endpoints.push_back(endpoint.name);
                if (pinned)
                    share["model"] = result.holder.reference();
            }
            store.save(endpoint);
        }
    });
    publishRegistry(services);
    return result;
}

Json judgeRollout(Services& services, const std::string& endpoint)
{
    const auto running = [&] { return EndpointStore(services.database).rollout(endpoint, Running); };
    const auto [rollout, config] =
        callOnMainThread([&] { return std::pair(running(), services.endpoints->config(endpoint)); });
    if (!rollout || config.rollout.id != servedIdOf(*rollout))
        return {};
    const std::string refusal = refusalOfConfig(config);
    const Json evidence = refusal.empty() ? gatherEvidence(services, *rollout, config) : rollout->evidence;

    const auto turn = awaitTurnAt(endpoint);
    const bool ended = callOnMainThread([&, id = rollout->id] {
        auto current = running();
        if (!current || current->id != id)
            return false;
        current->evidence = evidence;
        EndpointStore(services.database).save(*current);
        const RolloutDecision decision = refusal.starts_with(current->plan.candidate + " ")
                                             ? RolloutDecision{Expired, refusal}
                                             : decideRollout(*current, now());
        if (decision.state != Running)
            endRollout(services, *current, decision);
        return decision.state != Running;
    });
    if (ended)
        awaitStoredState(services, endpoint);
    return {};
}

void decideByHand(Services& services, const std::string& endpoint, RolloutState state,
                  const std::string& candidate, const ChangeCause& cause)
{
    const auto turn = awaitTurnAt(endpoint);
    callOnMainThread([&] {
        services.endpoints->config(endpoint);
        const auto rollout = EndpointStore(services.database).rollout(endpoint, Running);
        if (!rollout || (!candidate.empty() && candidate != rollout->plan.candidate))
            throw Error(ErrorCode::Conflict, rollout ? Tr::tr("The rollout at %1 is of %2 by now.", endpoint,
                                                              rollout->plan.candidate)
                                                     : Tr::tr("No rollout is running at %1.", endpoint));
        endRollout(services, *rollout,
                   {state, cause.note.empty() ? Tr::tr("A person decided so.") : cause.note}, cause);
    });
    awaitStoredState(services, endpoint);
}

} // namespace trainyard
