#pragma once

#include "features/tracking/metric_ingest.h"
#include "scheduler/attempt.h"

// How a user's unchanged script finds its way to the run's charts.
namespace trainyard {

// Once the step's code is in its scratch folder.
void prepareTracking(const AttemptContext& context);
// What the caller's environment has set already stays, so a script that logs to another server goes on doing
// so.
void addTrackingVariables(const AttemptContext& context, int rank, Environment& variables);

// A token that is good for the process of that id only.
std::string stepToken(const std::string& signingKey, const std::string& id);
// The id by which MLflow's client knows one process of a step.
std::string mlflowRunId(const Reporter& reporter);
// Nothing if the id is not of that form. The step's name is left empty.
std::optional<Reporter> parseMlflowRunId(const std::string& id);

} // namespace trainyard
