#pragma once

#include "contract/triggers.h"
#include "features/vertex/runs.h"

// Vertex AI's schedules and Kubeflow's recurring runs are triggers. Each has its pipeline in schedules/.
namespace trainyard::vertex {

constexpr auto kSchedules = "schedules";
constexpr auto kRecurringRuns = "recurringRuns";
constexpr auto kKubeflowRuns = "kubeflowRuns";

// `source` has the settings of a schedule trigger. The trigger gets the run's id.
api::Trigger addSchedule(Call& call, NewRun run, const Json& source, const std::string& overlap, bool paused);
void removeSchedule(const Call& call, const CloudResource& schedule);
// Gives each run that a schedule has started a resource, as if a client had created it.
void adoptScheduledRuns(const Call& call);

} // namespace trainyard::vertex
