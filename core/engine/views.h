#pragma once

#include "engine/services.h"

// What is stored, as the API shows it. docs/api.md describes these shapes.
namespace trainyard {

Json outputsView(const Services& services, const Artifacts& outputs);
Json stepView(Services& services, const StepRecord& step);
Json runSummary(const RunRecord& run);
Json runView(Services& services, const RunRecord& run);
Json attemptsView(const Workspace& workspace, RunStore& runs, const StepRecord& step);

// As it is stored.
void publishRun(Services& services, const std::string& run);
void publishStep(Services& services, const StepRecord& step);

} // namespace trainyard
