#include "cli/grammar.h"

namespace trainyard {

void addTriggerCommands(const Grammar& /*root*/) {}

} // namespace trainyard
