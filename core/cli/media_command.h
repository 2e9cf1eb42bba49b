#pragma once

#include "cli/grammar.h"

namespace trainyard {

void addMediaCommand(const Grammar& root);

} // namespace trainyard
