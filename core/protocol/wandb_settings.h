#pragma once

#include "base/process.h"

namespace trainyard {

// Tells a node that WANDB_MODE is only Trainyard's default, which gives way to the node's own choice.
constexpr auto kWandbDefaultVariable = "TRAINYARD_WANDB_DEFAULT";

bool isWandbChoice(std::string_view variable);
// Whether someone with this environment has chosen a mode or a server for W&B's client, or is logged in to
// one. It reads files in their home folder.
bool hasChosenForWandb(const Environment& variables);
// The same for one of the client's `settings` files.
bool choosesForWandb(const fs::path& settings);

} // namespace trainyard
