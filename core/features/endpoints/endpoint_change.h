#pragma once

#include "store/endpoint_store.h"
#include "store/registry.h"

// What a request or a step makes of an endpoint's traffic and rollout. It is for the main thread.
namespace trainyard {

struct EndpointState {
    EndpointRecord record;
    std::optional<Rollout> running;
    std::optional<Rollout> waiting;

    // Nothing if there is no such endpoint.
    static std::optional<EndpointState> read(Database& database, const std::string& name);
    // Ends the stored rollouts that this one no longer has.
    void store(Database& database);
    // Leaving the evidence aside.
    bool isSameAs(const EndpointState& other) const;

    // [{model, percent}], with the candidate's share taken from the others.
    Json traffic() const;
    // The model with the largest share, as it was named.
    std::string mainModel() const;
    bool follows(const std::string& reference) const;
};

struct EndpointChange {
    // `model` with `percent`, `shadow` and `rules`; or `traffic`; `settings`, `path` and `new_contract`.
    Json request;
    ChangeCause cause;
    Strings aliases;    // that a model.register step has left to the rollout
    bool stale = false; // they have moved since its gate
};

// Throws if the change makes no sense, or is not allowed.
EndpointState changedState(Registry& registry, EndpointState plan, const EndpointChange& change);

// No step may deploy a model that was rolled back or withdrawn.
void requireNotBlocked(Registry& registry, const EndpointChange& change);

} // namespace trainyard
