#pragma once

#include "launch/agent_depot.h"
#include "launch/target_kinds.h"

// Helpers for the kinds of target that are reached through a shell.
namespace trainyard {

// Declares the target settings `ssh-config` and `folder`.
std::vector<TargetSetting> shellSettings(const std::string& folderHelp);
// Returns checks that the agent runs on the target, that the disk has room, and that `setup` succeeds.
std::vector<Backend::Check> shellChecks(AgentDepot& depot, const std::string& setup);
// Returns the arguments that run the shell text `command` after a target's `setup`.
Strings afterSetup(const std::string& setup, const std::string& command);

} // namespace trainyard
