#include "cli/grammar.h"

namespace trainyard {

void addStudyCommands(const Grammar& /*root*/) {}

} // namespace trainyard
