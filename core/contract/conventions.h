#pragma once

#include "base/error.h"

#include <string>

// What both sides of the API agree on.
namespace trainyard {

constexpr auto kApiPrefix = "/api/v1";

// A link such as trainyard://runs/ID opens the window at a run, a model's version, an endpoint or a trigger.
constexpr auto kLinkScheme = "trainyard://";

// One for each warning about an answer that is not JSON. Its value is a JSON string in ASCII.
constexpr auto kWarningHeader = "Trainyard-Warning";

std::string productVersion();
// Tells the engine program beside this one from any other build of it.
std::string engineBuild();

int httpStatus(ErrorCode code);
ErrorCode errorCodeOf(int httpStatus);

} // namespace trainyard
