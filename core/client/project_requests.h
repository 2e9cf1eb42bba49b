#pragma once

#include "client/engine_client.h"
#include "pipeline/submission.h"

// A command of a project as a run, without a pipeline file. These block.
namespace trainyard {

constexpr auto kProjectStep = "main";

// `compute` is the step's. The code is taken as it is now.
Submission prepareCommand(const EngineClient& client, const fs::path& folder, const Strings& command,
                          const Json& compute);
// The same command and compute, with the code as it is now.
Submission prepareCommandAgain(const EngineClient& client, const Submission& earlier);
// What will travel, for a command that runs on another machine. Otherwise empty.
std::string describeTravel(const Submission& submission);

} // namespace trainyard
