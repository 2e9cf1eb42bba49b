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

api::Plan requestPlan(EngineClient& client, const Submission& submission);
// Uploads its files, and returns the new run without its steps.
api::Run startRun(EngineClient& client, const Submission& submission);

// Brings a run up to date with one of its events.
void applyRunEvent(api::Run& run, const api::Event& event);
// The id of the run that an event is about; empty if it is about none.
std::string runOf(const api::Event& event);

// From `started` to `ended`, or to now; nothing before the start.
std::optional<double> elapsedSeconds(const api::Step& step);
double elapsedSeconds(const api::Run& run);
// The steps' names in the file's order, each before those inside it.
Strings stepsInOrder(const api::Run& run);
Strings stepsInOrder(const api::Plan& plan);

} // namespace trainyard
