#pragma once

#include "pipeline/submission.h"
#include "store/records.h"

// The settings that a fork changes.
namespace trainyard {

// Those that a fork of this step may change, with their present values. `params` are the run's.
api::Texts forkableSettings(const StepRecord& step, const Json& params,
                            const std::optional<Project>& project);

// Applies the fork's settings. Each is an option of the built-in step, or else a parameter of the pipeline,
// or else a flag of the command. A parameter that is overridden already stays, unless `overrides` is set.
// Throws if a name is none of these.
void applyForkSettings(Submission& submission, const api::Fork& fork, bool overrides);

// Throws if a built-in trainer with these options cannot go on from the fork's checkpoint.
void requireSameNetwork(const api::Fork& fork, const Json& with);

// Returns the command with another value for a flag, which is added if it is not there.
Strings withFlagSet(Strings command, const std::string& name, const std::string& value);

} // namespace trainyard
