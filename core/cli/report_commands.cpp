#include "cli/grammar.h"

namespace trainyard {

void addReportCommands(const Grammar& /*root*/) {}

} // namespace trainyard
