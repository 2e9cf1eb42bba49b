#pragma once

#include "store/endpoint_store.h"

namespace trainyard {

struct RolloutDecision {
    RolloutState state = RolloutState::Running;
    std::string reason; // for one that goes on, what it waits for
};

// Applies a running rollout's rules to its evidence, as of `time`. It does no I/O.
RolloutDecision decideRollout(const RolloutRecord& rollout, double time);

// The id under which the endpoint's process keeps this rollout's counts.
inline std::string servedIdOf(const RolloutRecord& rollout)
{
    return phrase("%1 %2", rollout.plan.candidate, rollout.started);
}

api::Rollout rolloutView(const RolloutRecord& rollout, double time);

} // namespace trainyard
