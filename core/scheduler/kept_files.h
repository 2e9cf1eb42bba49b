#pragma once

#include "scheduler/attempt.h"

// The files that a step leaves besides its stored outputs. Not for the main thread.
namespace trainyard {

fs::path keptFolderOf(const Workspace& workspace, const std::string& run, const std::string& step,
                      int attempt);

// The unfinished outputs of a user's own code may hold hours of work. Those of a built-in step are only
// half-written files.
inline bool keepsUnfinishedOutputs(const Step& step)
{
    return step.type->runner == Runner::Command || step.type->runner == Runner::ComponentWorker;
}

// What a command gets back in its attempt's `outputs` and `model` folders after a pause or in a fork, by
// those names.
std::map<std::string, fs::path> carriedOutputsOf(const AttemptContext& context);
// Puts the files that an earlier attempt left, or a fork's checkpoint, where the command finds them.
void carryFilesOver(const AttemptContext& context);
// Call it once the processes have ended. Returns {count, size, folder}, or null if they left no files. It is
// safe to repeat.
Json keepFiles(const AttemptContext& context, bool succeeded);

struct KeptFolder {
    fs::path prefix; // the path that its files are listed under
    fs::path location;
};

// For a running step, the folders hold what it has written so far.
std::vector<KeptFolder> keptFoldersOf(const Workspace& workspace, const StepRecord& step);
// Maps each file's listed path to its location on disk.
std::map<std::string, fs::path> keptFilesIn(const std::vector<KeptFolder>& folders);

} // namespace trainyard
