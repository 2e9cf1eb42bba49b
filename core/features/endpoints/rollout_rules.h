#pragma once

#include "store/endpoint_store.h"

namespace trainyard {

struct RolloutDecision {
    RolloutState state = RolloutState::Running;
    std::string reason; // for one that goes on, what it waits for
};

// What its rules make of a running rollout's evidence at that time. It does no I/O.
RolloutDecision decideRollout(const Rollout& rollout, double time);

// By which the endpoint's process tells its counts from those of another rollout.
inline std::string servedIdOf(const Rollout& rollout)
{
    return phrase("%1 %2", rollout.plan.candidate, rollout.started);
}

// docs/api/endpoints.md describes its shape.
Json rolloutView(const Rollout& rollout, double time);

} // namespace trainyard
