#pragma once

#include "cli/grammar.h"

namespace trainyard {

// Adds pause, resume, finish, fork and checkpoints to the group `runs`.
void addSteeringCommands(const Grammar& runs);

} // namespace trainyard
