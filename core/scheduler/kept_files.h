#pragma once

#include "scheduler/attempt.h"

// The files that a step leaves besides its stored outputs. Not for the main thread.
namespace trainyard {

fs::path keptFolderOf(const Workspace& workspace, const std::string& run, const std::string& step,
                      int attempt);

// Those of the user's own code may hold hours of work. A built-in step's are only half-written files.
inline bool keepsUnfinishedOutputs(const Step& step)
{
    return step.type->runner == Runner::Command || step.type->runner == Runner::ComponentWorker;
}

// Starts the working folder with what the former attempt left.
void carryFilesOver(const AttemptContext& context);
// Once the processes have ended. It gives {count, size, folder}, or null if they left nothing, and is safe to
// repeat.
Json keepFiles(const AttemptContext& context, bool succeeded);

struct KeptFolder {
    fs::path prefix; // that its files are listed under
    fs::path location;
};

// For a running step, they hold what it has written so far.
std::vector<KeptFolder> keptFoldersOf(const Workspace& workspace, const StepRecord& step);
// Where each file lies, by the path that it is listed under.
std::map<std::string, fs::path> keptFilesIn(const std::vector<KeptFolder>& folders);

} // namespace trainyard
