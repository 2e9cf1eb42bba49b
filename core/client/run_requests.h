#pragma once

#include "client/engine_client.h"
#include "contract/states.h"
#include "pipeline/submission.h"

// The steps of planning and starting a run that the window and the command line share. They block.
namespace trainyard {

// Validates the pipeline and hashes its files. Problems are thrown, with `fileLabel` before their lines.
Submission prepareSubmission(const EngineClient& client, const PipelineSource& source,
                             const std::string& fileLabel);
// The same file, parameters but for `changes`, and last step as an earlier run, with the files as they are
// now.
Submission prepareRetry(EngineClient& client, const std::string& run, const Overrides& changes = {});

Json requestPlan(EngineClient& client, const Submission& submission);
// Uploads its files, and returns the new run without its steps.
Json startRun(EngineClient& client, const Submission& submission);

// Brings a run, as GET /runs/ID gives it, up to date with one of its events.
void applyRunEvent(Json& run, const Json& event);
State stateOf(const Json& runOrStep);
// From `started` to `ended`, or to now; nothing before the start.
std::optional<double> elapsedSeconds(const Json& runOrStep);
// The names of a run's or a plan's steps, in the file's order, each before those inside it.
Strings stepsInOrder(const Json& run);

} // namespace trainyard
