#pragma once

#include "store/endpoint_store.h"
#include "store/registry.h"

// Works out an endpoint's traffic and rollouts after a request or a step. For the main thread only.
namespace trainyard {

struct EndpointState {
    EndpointRecord record;
    std::optional<RolloutRecord> running;
    std::optional<RolloutRecord> waiting;

    // Returns nothing if there is no such endpoint.
    static std::optional<EndpointState> read(Database& database, const std::string& name);
    // Ends the stored rollouts that this one no longer has.
    void store(Database& database);
    // Compares the traffic and which rollouts there are, but not their evidence.
    bool isSameAs(const EndpointState& other) const;

    // With the candidate's share taken from the others.
    std::vector<api::TrafficShare> traffic() const;
    // The model with the largest share, as it was named.
    std::string mainModel() const;
    bool follows(const std::string& reference) const;
};

struct EndpointChange {
    api::DeployRequest request;
    ChangeCause cause;
    Strings aliases;    // that a model.register step has left for the rollout to move
    bool stale = false; // one of them has moved since that step's gate
};

// Throws if the change makes no sense, or is not allowed.
EndpointState changedState(Registry& registry, EndpointState plan, const EndpointChange& change);

// No step may deploy a model that was rolled back or withdrawn.
void requireNotBlocked(Registry& registry, const EndpointChange& change);

} // namespace trainyard
