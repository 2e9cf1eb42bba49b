#pragma once

#include "client/engine_client.h"
#include "contract/tracking.h"
#include "pipeline/submission.h"

// Turns a project's command into a run, without a pipeline file. The prepare functions block.
namespace trainyard {

constexpr auto kProjectStep = "main";

// `compute` is the step's `compute`, as in a pipeline file. Uses the code as it is now.
Submission prepareCommand(const EngineClient& client, const fs::path& folder, const Strings& command,
                          const Json& compute);
// Prepares the command and compute of `earlier` again, with the code as it is now.
Submission prepareCommandAgain(const EngineClient& client, const Submission& earlier);
// Describes the files that will be sent to another machine. Returns an empty text for a local command.
std::string describeTravel(const Submission& submission);

// Returns nothing unless the run was started from a command.
std::optional<Project> projectOf(const api::RunDetails& details);
// Empty unless the project is a Git checkout.
std::optional<api::GitState> gitStateOf(const Project& project);

} // namespace trainyard
