#pragma once

#include "features/endpoints/rollout_rules.h"
#include "scheduler/event_hub.h"
#include "store/registry.h"
#include "store/storage.h"

namespace trainyard {

class Endpoints;

// These change what is stored, on the main thread. Endpoints::refresh() puts that into effect.

// A promoted candidate gets the aliases and all the traffic. A withdrawn one is blocked. `person` is empty
// when the rules have decided.
void endRollout(Storage& storage, EventHub& events, const RolloutRecord& rollout,
                const RolloutDecision& decision, const std::optional<ChangeCause>& person = {});

// Brings an endpoint's rollouts in line with the registry, and starts the waiting one when its turn has come.
void reviewRollouts(Storage& storage, const std::string& endpoint);

struct RolledBack {
    ModelVersion holder; // the version that has the alias now
    Strings endpoints;   // whose traffic has changed
    Strings withdrawn;   // candidates that were on their way to the alias
};

// Takes back the alias's last move, or one that a rollout is about to make, together with the traffic.
RolledBack rollBackAlias(Storage& storage, EventHub& events, const std::string& name,
                         const std::string& alias, std::optional<std::int64_t> from,
                         const ChangeCause& cause);

// These wait for the endpoint's process, so they are not for the main thread.

// Gathers the evidence on the running rollout, and acts on it. Returns whether it has ended.
bool judgeRollout(Endpoints& endpoints, const std::string& endpoint);
// `state` is Promoted or Withdrawn. Throws if `candidate` is given and another is on trial.
void decideByHand(Endpoints& endpoints, const std::string& endpoint, RolloutState state,
                  const std::string& candidate, const ChangeCause& cause);

} // namespace trainyard
