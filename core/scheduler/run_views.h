#pragma once

#include "scheduler/event_hub.h"
#include "store/storage.h"

// Stored runs, as the API shows them.
namespace trainyard {

api::Outputs outputsView(const ArtifactStore& artifacts, const Artifacts& outputs);
// Leaves out the run's steps.
api::Run runSummary(const RunRecord& run);
api::Run runView(Storage& storage, const RunRecord& run);
std::vector<api::Attempt> attemptsView(Storage& storage, const StepRecord& step);

// These send the stored state to the clients.
void publishRun(Storage& storage, EventHub& events, const std::string& run);
void publishStep(Storage& storage, EventHub& events, const StepRecord& step);

} // namespace trainyard
