#pragma once

#include "features/tracking/metric_ingest.h"
#include "scheduler/attempt.h"

// Sets a step up so that the metrics of a user's unmodified script reach the run's charts.
namespace trainyard {

fs::path pythonHookFolder(const AttemptContext& context);
// Call it once the step's code is in its scratch folder.
void prepareTracking(const AttemptContext& context);
// Keeps the variables that the caller's environment already sets, so a script that logs to another server
// continues to do so.
void addTrackingVariables(const AttemptContext& context, int rank, Environment& variables);

// Returns a token that is valid only for the process with this MLflow run id.
std::string stepToken(const std::string& signingKey, const std::string& id);
// The id by which MLflow's client knows one process of a step.
std::string mlflowRunId(const Reporter& reporter);
// Returns nothing unless mlflowRunId() could have made the id. The step's name is left empty.
std::optional<Reporter> parseMlflowRunId(const std::string& id);

} // namespace trainyard
