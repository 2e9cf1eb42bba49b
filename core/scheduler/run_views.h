#pragma once

#include "scheduler/event_hub.h"
#include "store/storage.h"

// Stored runs, as the API shows them.
namespace trainyard {

api::Outputs outputsView(const ArtifactStore& artifacts, const Artifacts& outputs);
// Without its steps.
api::Run runSummary(const RunRecord& run);
api::Run runView(Storage& storage, const RunRecord& run);
std::vector<api::Attempt> attemptsView(Storage& storage, const StepRecord& step);

// These tell the clients what is stored.
void publishRun(Storage& storage, EventHub& events, const std::string& run);
void publishStep(Storage& storage, EventHub& events, const StepRecord& step);

} // namespace trainyard
