#pragma once

#include "scheduler/attempt.h"

// How a command reaches its inputs: under their own names, by hard links to the stored files.
namespace trainyard {

inline fs::path inputFolder(const AttemptContext& context)
{
    return context.folder() / "inputs";
}

// The name that the input has for a command.
std::string fileNameOf(const std::string& port, const Artifact& input);
fs::path inputPath(const AttemptContext& context, const std::string& port);
// Maps each input's path to its stored artifact. Values are left out, because they are passed as text.
std::map<fs::path, fs::path> inputLinks(const AttemptContext& context);

} // namespace trainyard
