#pragma once

#include "base/json.h"

// Triggers and their firings, as the API gives them, for a terminal.
namespace trainyard {

std::string describeTrigger(const Json& trigger);
std::string describeTriggers(const Json& triggers);
std::string describeFirings(const Json& firings);

} // namespace trainyard
