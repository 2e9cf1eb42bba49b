#include "features/endpoints/endpoint_change.h"

#include "base/clock.h"
#include "contract/model_reference.h"
#include "pipeline/endpoint_options.h"
#include "protocol/free_ports.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

using Shares = std::vector<api::TrafficShare>;

// The model gets that share, and the others keep theirs in proportion.
Shares trafficWith(const Shares& traffic, const std::string& model, int percent)
{
    Shares shares;
    double total = 0;
    for (const auto& share : traffic) {
        if (share.model != model && percent < 100)
            total += shares.emplace_back(share).percent;
    }
    if (shares.empty() && percent < 100)
        throw badInput(Tr::tr("The endpoint has no other version to take the other %1%.", 100 - percent));
    // Rounding the running sum keeps the total exact.
    double sum = 0;
    int given = 0;
    for (auto& share : shares) {
        sum += total > 0 ? share.percent / total : 1.0 / static_cast<double>(shares.size());
        const int upTo = static_cast<int>(std::lround(sum * (100 - percent)));
        share.percent = upTo - std::exchange(given, upTo);
    }
    shares.push_back({model, percent});
    return shares;
}

int checkedPercent(int percent)
{
    if (percent == api::TrafficShare().percent)
        throw badInput(Tr::tr("A share of the traffic needs a `percent` from 0 to 100."));
    if (percent < 0 || percent > 100)
        throw badInput(Tr::tr("A share of the traffic is a whole number from 0 to 100, not %1.", percent));
    return percent;
}

std::string spelledOut(Registry& registry, const std::string& typed)
{
    const ModelReference reference(typed);
    const ModelVersion version = registry.resolve(typed);
    return reference.number() ? version.reference() : phrase("%1@%2", version.name, reference.wanted);
}

Shares checkedShares(Registry& registry, const Shares& traffic)
{
    Shares shares;
    int total = 0;
    for (const auto& share : traffic) {
        shares.push_back({spelledOut(registry, share.model), checkedPercent(share.percent)});
        total += share.percent;
    }
    if (total != 100)
        throw badInput(shares.empty() ? Tr::tr("A new endpoint needs a `model`.")
                                      : Tr::tr("The shares add up to %1, not to 100.", total));
    return shares;
}

void setTraffic(EndpointState& plan, Shares traffic)
{
    plan.record.traffic = std::move(traffic);
    plan.running = plan.waiting = std::nullopt;
}

RolloutRecord rolloutOf(Registry& registry, const EndpointState& plan, const EndpointChange& change,
                        const std::string& model)
{
    const ModelVersion candidate = registry.resolve(model);
    Strings aliases = change.aliases;
    if (const ModelReference followed(plan.mainModel()); aliases.empty() && followed.name == candidate.name &&
                                                         !followed.number() &&
                                                         lowered(followed.wanted) != "latest")
        aliases = {followed.wanted};
    return {
        .endpoint = plan.record.name,
        .plan = {.model = model,
                 .candidate = candidate.reference(),
                 .champion = registry.resolve(plan.mainModel()).reference(),
                 .aliases = aliases,
                 .proposed = !change.aliases.empty(),
                 .needsLabels = change.stale,
                 .rules = changedRolloutRules({{"promote", change.cause.step == 0 ? "manual" : "auto"}}, {}),
                 .step = change.cause.step,
                 .author = change.cause.author},
        .started = now()};
}

void planRollout(Registry& registry, EndpointState& plan, const EndpointChange& change,
                 const std::string& model, int percent)
{
    const std::string candidate = registry.resolve(model).reference();
    const bool byStep = change.cause.step != 0;
    const bool shadow = change.request.shadow.value_or(false);
    Shares& traffic = plan.record.traffic;
    if (traffic.empty() && !change.aliases.empty())
        traffic = trafficWith({}, phrase("%1@%2", ModelReference(model).name, change.aliases.front()), 100);
    if (traffic.empty()) {
        // A pipeline's first model has nobody to share with.
        traffic = trafficWith({}, model, byStep ? 100 : percent);
        return;
    }

    const auto served = std::ranges::find_if(traffic, [&](const api::TrafficShare& share) {
        return registry.resolve(share.model).reference() == candidate;
    });
    if (served != traffic.end()) {
        if (shadow && !byStep)
            throw badInput(Tr::tr("%1 answers at this endpoint already.", candidate));
        if (plan.running && !byStep && traffic.size() == 1)
            std::tie(plan.running->plan.percent, plan.running->plan.shadow) = std::pair(100 - percent, false);
        else if (!byStep)
            traffic = trafficWith(traffic, served->model, percent);
        return;
    }

    const bool queues = plan.running && plan.running->plan.candidate != candidate;
    if (queues && !byStep)
        throw Error(
            ErrorCode::Conflict,
            Tr::tr("The rollout of %1 is still running at this endpoint. Promote or withdraw it first.",
                   plan.running->plan.candidate));
    auto& rollout = queues ? plan.waiting : plan.running;
    if (!rollout || rollout->plan.candidate != candidate)
        rollout = rolloutOf(registry, plan, change, model);
    rollout->state = queues ? RolloutState::Waiting : RolloutState::Running;
    rollout->plan.percent = percent;
    rollout->plan.shadow = shadow;
    rollout->plan.rules = changedRolloutRules(rollout->plan.rules, change.request.rules);
}

void planTraffic(Registry& registry, EndpointState& plan, const EndpointChange& change)
{
    const api::DeployRequest& request = change.request;
    if (!request.model) {
        if (request.percent || request.shadow)
            throw badInput(Tr::tr("Name the model that is to get this share of the traffic."));
        if (request.traffic || plan.record.traffic.empty())
            setTraffic(plan, checkedShares(registry, request.traffic.value_or(Shares())));
        if (!request.rules.empty() && !plan.running)
            throw badInput(Tr::tr("No rollout is running, so there are no rules to change."));
        if (plan.running)
            plan.running->plan.rules = changedRolloutRules(plan.running->plan.rules, request.rules);
        return;
    }
    const std::string model = spelledOut(registry, *request.model);
    const bool shadow = request.shadow.value_or(false);
    const int percent = shadow ? 0 : checkedPercent(request.percent.value_or(100));
    if (percent < 100)
        planRollout(registry, plan, change, model, percent);
    // A step that only says again what is served leaves a rollout alone.
    else if (const Shares whole = trafficWith({}, model, 100);
             change.cause.step == 0 || whole != plan.record.traffic)
        setTraffic(plan, whole);
}

} // namespace

std::optional<EndpointState> EndpointState::read(Database& database, const std::string& name)
{
    EndpointStore store(database);
    auto record = store.find(name);
    if (!record)
        return std::nullopt;
    record->settings = changedEndpointSettings(record->settings, {});
    return EndpointState{*record, store.rollout(name, RolloutState::Running),
                         store.rollout(name, RolloutState::Waiting)};
}

void EndpointState::store(Database& database)
{
    EndpointStore store(database);
    database.transaction([&] {
        store.save(record);
        for (const auto& [state, own] :
             {std::pair(RolloutState::Running, &running), {RolloutState::Waiting, &waiting}}) {
            if (const auto stored = store.rollout(record.name, state);
                stored && (!*own || (*own)->id != stored->id))
                store.end(*stored, RolloutState::Replaced,
                          *own ? Tr::tr("%1 has taken its place.", (*own)->plan.candidate)
                               : Tr::tr("The endpoint's traffic was set anew."));
            if (*own)
                store.save(**own);
        }
    });
}

bool EndpointState::isSameAs(const EndpointState& other) const
{
    const auto idOf = [](const std::optional<RolloutRecord>& rollout) { return rollout ? rollout->id : 0; };
    return record.traffic == other.record.traffic && idOf(running) == idOf(other.running) &&
           idOf(waiting) == idOf(other.waiting);
}

std::vector<api::TrafficShare> EndpointState::traffic() const
{
    return running ? trafficWith(record.traffic, running->plan.model, running->plan.percent) : record.traffic;
}

std::string EndpointState::mainModel() const
{
    return std::ranges::max_element(record.traffic, {}, &api::TrafficShare::percent)->model;
}

bool EndpointState::follows(const std::string& reference) const
{
    return std::ranges::any_of(record.traffic,
                               [&](const api::TrafficShare& share) { return share.model == reference; });
}

void requireNotBlocked(Registry& registry, const EndpointChange& change)
{
    if (change.cause.step != 0 && change.request.model)
        registry.requireNotBlocked(registry.resolve(*change.request.model));
}

EndpointState changedState(Registry& registry, EndpointState plan, const EndpointChange& change)
{
    const api::DeployRequest& request = change.request;
    Json& settings = plan.record.settings = changedEndpointSettings(plan.record.settings, request.settings);
    settings.emplace("port", freePorts(1).front());
    if (request.path && settings.contains("command"))
        settings["path"] = *request.path;
    requireNotBlocked(registry, change);
    planTraffic(registry, plan, change);
    if (request.newContract && plan.running)
        throw badInput(
            Tr::tr("A new contract holds for all the traffic at once, so it cannot be rolled out."));
    if (request.newContract || settings.contains("command") || settings.contains("image"))
        plan.record.contract = nullptr;
    return plan;
}

} // namespace trainyard
