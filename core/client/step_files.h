#pragma once

#include "client/engine_client.h"

// The files that a step left, for the window and the command line. These block.
namespace trainyard {

// {folder, files: [{path, size, modified, executable, link}]}
Json listStepFiles(EngineClient& client, const std::string& run, const std::string& step);
// Writes those entries of `files` below `folder`, under their own relative paths.
void copyStepFiles(EngineClient& client, const std::string& run, const std::string& step, const Json& files,
                   const fs::path& folder);

} // namespace trainyard
