#pragma once

#include "cli/grammar.h"

namespace trainyard {

void addImportCommand(const Grammar& root);

} // namespace trainyard
