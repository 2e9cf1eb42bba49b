#pragma once

#include "client/engine_client.h"
#include "contract/states.h"
#include "pipeline/submission.h"

// The steps of planning and starting a run that the window and the command line share. They block.
namespace trainyard {

// Validates the pipeline and hashes its files. Throws its problems, with `fileLabel` before each line number.
Submission prepareSubmission(const EngineClient& client, const PipelineSource& source,
                             const std::string& fileLabel);
// Prepares an earlier run again, with the same pipeline file, parameters and last step. Applies `changes` to
// the parameters, and uses the files as they are now.
Submission prepareRetry(EngineClient& client, const std::string& run, const Overrides& changes = {});

api::Plan requestPlan(EngineClient& client, const Submission& submission);
// Uploads the submission's files, and returns the new run without its steps.
api::Run startRun(EngineClient& client, const Submission& submission);

// Brings a run up to date with one of its events.
void applyRunEvent(api::Run& run, const api::Event& event);
// The id of the run that an event is about; empty if it is about none.
std::string runOf(const api::Event& event);

// Returns the time from `started` to `ended`, or to now. Returns nothing if the step has not started.
std::optional<double> elapsedSeconds(const api::Step& step);
double elapsedSeconds(const api::Run& run);
// Returns the steps' names in the file's order, with each step before the steps nested in it.
Strings stepsInOrder(const api::Run& run);
Strings stepsInOrder(const api::Plan& plan);

} // namespace trainyard
