#include "cli/grammar.h"

namespace trainyard {

void addComparisonCommands(const Grammar& /*root*/) {}

} // namespace trainyard
