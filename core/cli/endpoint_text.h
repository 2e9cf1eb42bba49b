#pragma once

#include "base/json.h"

// Endpoints as the terminal shows them, from the API's answers.
namespace trainyard {

std::string millisecondsText(const Json& seconds);
std::string describeEndpoint(const Json& endpoint);
std::string describeRollouts(const Json& rollouts);
std::string describeMonitoring(const Json& report);

} // namespace trainyard
