#pragma once

#include "contract/steering.h"
#include "scheduler/attempt.h"

// A fork is a run in which one step starts from another run's checkpoint. The checkpoint is stored as an
// artifact, so the fork does not depend on its parent's files. Not for the main thread.
namespace trainyard {

// Empty if the step may be forked.
std::string reasonNotToFork(const std::string& step, const StepRecord& worker);
// Stores the checkpoint, and returns the job of the new run. Throws if there is no such checkpoint, or if a
// setting is refused.
std::shared_ptr<const Job> forkedJob(const Workspace& workspace, const api::ForkRun& asked,
                                     Environment environment);
// A retry of a fork is a fork again, from the same checkpoint and with the same settings.
std::shared_ptr<const Job> jobKeepingFork(const Workspace& workspace, Submission submission);

// Adds the checkpoint to the key of the step that is forked. Throws if the checkpoint does not fit the step.
void addForkToKey(const Job& job, const Step& step, Json& keyParts);
// The checkpoint's files under the paths that `runs files` lists; empty unless this step is forked.
fs::path forkedFilesOf(const AttemptContext& context);
// Gives the step that is forked its checkpoint, unless it has one of its own, and its parent's curves up to
// there.
void seedFork(const AttemptContext& context);

} // namespace trainyard
