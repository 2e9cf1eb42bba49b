#pragma once

#include "features/vertex/runs.h"

namespace trainyard::vertex {

constexpr auto kJobStep = "job";

// A run whose one step, kJobStep, carries out a CustomJobSpec. `job` gives the display name and the labels.
NewRun runForJob(Call& call, const Json& job, const Json& spec);
// The `tune` that stands for a HyperparameterTuningJob.
Json tuningFor(const Json& job);

} // namespace trainyard::vertex
