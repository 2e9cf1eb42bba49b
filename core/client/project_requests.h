#pragma once

#include "client/engine_client.h"
#include "contract/tracking.h"
#include "pipeline/submission.h"

// Turns a project's command into a run, without a pipeline file. The prepare functions block.
namespace trainyard {

constexpr auto kProjectStep = "main";

// `compute` is the step's `compute`, as in a pipeline file. The code is taken as it is now.
Submission prepareCommand(const EngineClient& client, const fs::path& folder, const Strings& command,
                          const Json& compute);
// The same command and compute, with the code as it is now.
Submission prepareCommandAgain(const EngineClient& client, const Submission& earlier);
// Says which files will be sent, for a command that runs on another machine. Otherwise empty.
std::string describeTravel(const Submission& submission);

// Empty unless the run is of a command.
std::optional<Project> projectOf(const api::RunDetails& details);
// Empty unless the project is a Git checkout.
std::optional<api::GitState> gitStateOf(const Project& project);

} // namespace trainyard
