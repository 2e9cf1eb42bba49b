#pragma once

#include "scheduler/attempt.h"

// The folders and data that a step finds through Vertex AI's AIP_* variables.
namespace trainyard {

// Holds a step's checkpoints, in a folder named by their resumeKey().
fs::path checkpointsOf(const Workspace& workspace, const std::string& run, const std::string& step);

bool hasCheckpoints(const AttemptContext& context);
fs::path checkpointFolder(const AttemptContext& context);

void prepareFolders(const AttemptContext& context);
void addFolderVariables(const AttemptContext& context, Environment& variables);
// Removes what is not kept. `state` is the step's, after this attempt.
void tidyFolders(const AttemptContext& context, State state);

} // namespace trainyard
