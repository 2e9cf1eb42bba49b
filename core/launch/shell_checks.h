#pragma once

#include "launch/agent_depot.h"
#include "launch/target_kinds.h"

// What the kinds of target that have a shell share.
namespace trainyard {

// `ssh-config` and `folder`.
std::vector<TargetSetting> shellSettings(const std::string& folderHelp);
// That the agent runs there, that the disk has room, and that `setup` succeeds.
std::vector<Backend::Check> shellChecks(AgentDepot& depot, const std::string& setup);
// Runs `command`, which is shell text, after a target's `setup`.
Strings afterSetup(const std::string& setup, const std::string& command);

} // namespace trainyard
