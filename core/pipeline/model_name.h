#pragma once

#include <optional>
#include <string>

namespace trainyard {

// Returns what is wrong with a model's name, or nothing. Spaces and dots are allowed, as in MLflow.
std::optional<std::string> modelNameFault(std::string_view name);

} // namespace trainyard
