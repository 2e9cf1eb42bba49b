#pragma once

#include "features/tracking/outside_runs.h"
#include "routing/route.h"
#include "scheduler/scheduler.h"

namespace trainyard {

Routes runRoutes(Storage& storage, EventHub& events, RunScheduler& scheduler, OutsideRuns& outside);
Routes steeringRoutes(Storage& storage, RunScheduler& scheduler);
Routes stepFileRoutes(Storage& storage);
Routes batchRoutes(Storage& storage);
Routes uploadRoutes(Storage& storage);
Routes artifactRoutes(Storage& storage);

// These three are for the routes that start a run.
std::string newRunId(const std::optional<std::string>& wanted);
// The variables that the client sent, or else the least that a command needs.
Environment environmentFor(const std::optional<api::Texts>& sent);
api::Run submitFor(const Caller& caller, Storage& storage, RunScheduler& scheduler, const std::string& id,
                   const std::shared_ptr<const Job>& job);

} // namespace trainyard
