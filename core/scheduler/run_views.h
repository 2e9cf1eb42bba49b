#pragma once

#include "scheduler/services.h"

// What is stored, as the API shows it. docs/api.md describes these shapes.
namespace trainyard {

Json outputsView(const Services& services, const Artifacts& outputs);
Json runSummary(const RunRecord& run);
// With the stores of a read connection, it serves any thread.
Json runView(const Services& services, RunStore& runs, MetricStore& metrics, const RunRecord& run);
Json attemptsView(const Workspace& workspace, RunStore& runs, const StepRecord& step);

// As it is stored.
void publishRun(Services& services, const std::string& run);
void publishStep(Services& services, const StepRecord& step);

} // namespace trainyard
