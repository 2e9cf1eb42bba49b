#pragma once

#include <optional>
#include <string>

// Each function says what is wrong with a name, or nothing when it is fine.
namespace trainyard {

// Checks the name of a step, a port, a pipeline parameter or a model.
std::optional<std::string> identifierFault(std::string_view name);
std::optional<std::string> aliasFault(std::string_view alias);

} // namespace trainyard
