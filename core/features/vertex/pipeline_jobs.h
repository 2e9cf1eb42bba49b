#pragma once

#include "features/vertex/runs.h"

namespace trainyard::vertex {

constexpr auto kPipelineJobs = "pipelineJobs";

// The run for a PipelineJob. `id` is empty for a schedule's.
NewRun runForPipeline(const Call& call, const Json& job, const std::string& id);
// What is kept of the job beside its run, which has the pipeline itself.
Json withoutSpec(const Json& job);
// Adds the pipeline, and the details of its tasks, to a job's view.
void addPipelineDetails(const Call& call, const api::Run& run, Json& view);
// The metadata of all of the run's Metrics artifacts.
Json loggedMetrics(const api::Run& run);

} // namespace trainyard::vertex
